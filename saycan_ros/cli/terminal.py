"""Talks with whoever is at the terminal, or at the other end of a pipe."""

import io
import select
import sys
import termios

TYPED_S, PIPED_S = 600.0, 10.0


def progress(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def show(text: str, as_json: bool) -> None:
    """A result for people to read. It makes way where stdout is for a JSON document."""
    print(text, file=sys.stderr if as_json else sys.stdout, flush=True)


def printable(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in text)


def answer_to(prompt: str) -> str:
    """One line in lower case. It is empty if nobody answers."""
    if sys.stdin is None:
        return ""
    if typed := sys.stdin.isatty():
        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # What was typed ahead is no answer to this.
    progress(prompt, end="")
    source = io.FileIO(sys.stdin.fileno(), closefd=False)
    ready = select.select([source], [], [], TYPED_S if typed else PIPED_S)[0]
    line = source.readline().decode(errors="replace") if ready else ""
    if not (typed and line):  # Nothing has ended the prompt's line.
        progress(printable(line.strip()))
    return line.strip().lower()


def agrees(question: str) -> bool:
    return answer_to(f"{question} [y/N] ") in ("y", "yes")
