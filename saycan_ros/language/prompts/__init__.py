"""The three questions that a model is asked. A tuned model needs no examples before them."""

from importlib.resources import files

YES, NO = " yes", " no"
START = "\n"
"""A model treats its first token unlike the rest, so that must not be one of the user's."""


def read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def one_line(text: str) -> str:
    """Outside text as it may stand in a prompt: it cannot start a line of its own."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def goal_question(instruction: str) -> str:
    return f" {one_line(instruction).lower().rstrip('.! ')} =>"


def match_question(phrase: str, name: str) -> str:
    return f" wanted: {one_line(phrase)}. found: {one_line(name)}?"
