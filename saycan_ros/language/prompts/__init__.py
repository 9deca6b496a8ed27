"""The prompts, which are the files beside this one."""

from importlib.resources import files


def read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def one_line(text: str) -> str:
    """Outside text as it may stand in a prompt: it cannot start a line of its own."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
