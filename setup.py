"""Runs the CMake build for pip. The metadata is in pyproject.toml."""

import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Command, Distribution, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
SITE_PACKAGES = Path(f"lib/python{sysconfig.get_python_version()}/site-packages")


def ros_prefixes() -> str:
    """Return the search path of the sourced ROS, or else of the ROS wheels."""
    spec = importlib.util.find_spec("ament_package")
    if spec is None or spec.origin is None:
        sys.exit("No ROS build tools: source your ROS, or leave out --no-build-isolation.")
    prefix = str(Path(spec.origin).parents[len(SITE_PACKAGES.parts) + 1])
    if "ROS_DISTRO" not in os.environ:
        return prefix
    sourced = os.environ.get("AMENT_PREFIX_PATH", "")
    if prefix not in sourced.split(os.pathsep):
        sys.exit("A ROS is sourced, and the ROS wheels must not cover it. See docs/install.md.")
    return sourced


def cmake_install(build: Path, prefix: Path) -> None:
    """Build the interfaces in `build` and install them under `prefix`."""
    for tool in ("cmake", "make", os.environ.get("CXX", "c++").split()[0]):
        if shutil.which(tool) is None:
            sys.exit(f"{tool} is missing: sudo apt install build-essential cmake")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("Python's headers are missing: sudo apt install python3-dev")
    prefixes = ros_prefixes()
    environment = os.environ | {"AMENT_PREFIX_PATH": prefixes, "CMAKE_PREFIX_PATH": prefixes}
    options = [
        "-Wno-dev",
        "--log-level=WARNING",
        "-DSAYCAN_PIP=ON",
        "-DBUILD_TESTING=OFF",
        "-DCMAKE_INSTALL_MESSAGE=NEVER",
        f"-DCMAKE_INSTALL_PREFIX={build / 'install'}",
        f"-DPython3_EXECUTABLE={sys.executable}",
    ]
    shutil.rmtree(build / "install", ignore_errors=True)
    for arguments in (
        ["-S", str(ROOT), "-B", str(build), *options],
        ["--build", str(build), "--parallel", str(len(os.sched_getaffinity(0)))],
        ["--install", str(build)],
    ):
        subprocess.run(["cmake", *arguments], env=environment, check=True)
    shutil.rmtree(prefix, ignore_errors=True)
    unwanted = shutil.ignore_patterns("*.egg-info", "__pycache__")
    shutil.copytree(build / "install", prefix, ignore=unwanted)


class BuildInterfaces(build_ext):
    """Stages what CMake builds. SAYCAN_BUILD_DIR keeps the build, to make the next one short."""

    @property
    def staging(self) -> Path:
        return Path(self.build_temp, "prefix")

    def run(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            cmake_install(Path(os.environ.get("SAYCAN_BUILD_DIR", scratch)).resolve(), self.staging)
        generated = self.staging / SITE_PACKAGES
        (generated / "saycan_ros/__init__.py").unlink()
        if self.editable_mode:
            # setuptools' own import hook would lose to the folder of generated modules.
            (generated / "saycan_ros.pth").write_text(f"{ROOT}\n")
            for live in ("config", "launch"):
                shutil.rmtree(self.staging / "share/saycan_ros" / live)
        else:
            shutil.copytree(generated, self.build_lib, dirs_exist_ok=True)
            shutil.rmtree(generated.parent)


class InstallPrefix(Command):
    """Puts the staged lib/, share/ and include/ in the prefix, where ROS looks for them."""

    def initialize_options(self) -> None:
        self.install_dir: str | None = None

    def finalize_options(self) -> None:
        self.set_undefined_options("install", ("install_data", "install_dir"))

    def run(self) -> None:
        self.copy_tree(str(self.get_finalized_command("build_ext").staging), self.install_dir)


class CMakeDistribution(Distribution):
    """Has compiled code and data, though neither is listed before the build."""

    def has_ext_modules(self) -> bool:
        return True

    def has_data_files(self) -> bool:
        return True

    # The name that editable installs ask for.
    has_data = has_data_files


setup(
    distclass=CMakeDistribution,
    data_files=[],
    cmdclass={"build_ext": BuildInterfaces, "install_data": InstallPrefix},
)
