"""The manifests name what the code imports, and an install that lacks a group says which."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from xml.etree import ElementTree as ET

import pytest

from benchmarks.lab import ROOT
from saycan_ros.core.libraries import GROUPS, group_of

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
MANIFEST = ET.parse(ROOT / "package.xml").getroot()
ROS_KEYS = {key.text for key in MANIFEST if key.tag in ("depend", "exec_depend")}
BAG = ROOT / "test/stored/bag-1.mcap"


def named(requirements):
    return {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in requirements}


def imported():
    modules = set()
    for path in (ROOT / "saycan_ros").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module)
    return {name.partition(".")[0] for name in modules} - {"saycan_ros", *sys.stdlib_module_names}


def without(modules, code):
    """Runs `code` in a Python that cannot import the modules."""
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules!r}))"
    command = [sys.executable, "-c", f"{hide}; {code}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def test_both_manifests_give_one_version():
    assert MANIFEST.findtext("version") == PROJECT["version"]


def test_each_import_is_declared_in_the_group_that_its_error_names():
    groups = {None: PROJECT["dependencies"], **PROJECT["optional-dependencies"]}
    providers = packages_distributions()
    undeclared = {
        module
        for module in imported() - ROS_KEYS
        if not named([module, *providers.get(module, ())]) & named(groups[group_of(module)])
    }
    assert not undeclared, "name it in pyproject.toml and core/libraries.py, or in package.xml"


def test_the_robot_pcs_nodes_and_commands_import_without_the_optional_groups():
    modules = ("nodes.arm", "nodes.perception", "client", "doctor.robot", "capturing", "stack")
    code = "; ".join(f"import saycan_ros.ros.{module}" for module in modules)
    answer = without(GROUPS["workstation"] + GROUPS["sim"], code)
    assert answer.returncode == 0, answer.stderr


@pytest.mark.parametrize(
    ("module", "arguments", "group"),
    [("jinja2", ["report", str(BAG)], "workstation"), ("rclpy", ["doctor"], "ros")],
)
def test_a_command_that_lacks_a_library_names_its_group(module, arguments, group):
    code = f"from saycan_ros.cli.main import main; sys.exit(main({arguments!r}))"
    answer = without((module,), code)
    (line,) = answer.stderr.splitlines()
    assert (answer.returncode, f"add the {group} group" in line) == (1, True), line
