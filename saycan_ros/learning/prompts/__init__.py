"""What each role is told. No example in them is a task for this arm."""

from importlib.resources import files


def read(name: str) -> str:
    return files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
