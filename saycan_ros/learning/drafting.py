"""Two ways to get a function's body from a model: line by line under a guide, or freely."""

import ast
import contextlib
import math
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence

from saycan_ros.language.backend import Backend
from saycan_ros.learning.statements import Grammar, Statement, States

INDENT = "    "
MAX_STATEMENTS, SHORTLIST, BRANCHES, MAX_EXPANSIONS = 6, 12, 3, 10
DRAFTS, TEMPERATURE = 4, 0.6


def _body(statements: Sequence[Statement]) -> str:
    definitions = dict.fromkeys(line for each in statements for line in each.definitions)
    lines = [*definitions, *(line for each in statements for line in each.lines)]
    return "".join(f"\n{INDENT}{line}" for line in lines)


def guided(model: Backend, prompt: str, grammar: Grammar) -> Iterator[str]:
    """Bodies that reach the goal in all the grammar's scenes, the model's favourite first.

    Each line is the model's choice among the statements that get furthest; if any of those call
    a learned skill, among these. A dead end backs up.
    """
    budget = iter(range(MAX_EXPANSIONS))

    def finish(written: tuple[Statement, ...], states: States) -> Iterator[str]:
        if all(state.done for state in states):
            yield _body(written)
        elif len(written) < MAX_STATEMENTS and next(budget, None) is not None:
            choices = _shortlist(list(grammar.next(states)))
            lines = [_body([statement]) + "\n" for statement, _ in choices]
            scores = model.log_probs(prompt + _body(written), lines) if lines[1:] else [0.0]
            ranked = sorted(zip(scores, choices, strict=False), key=lambda pair: -pair[0])
            for _, (statement, after) in ranked[:BRANCHES]:
                yield from finish((*written, statement), after)

    return finish((), grammar.start)


def _shortlist(choices: list[tuple[Statement, States]]) -> list[tuple[Statement, States]]:
    def reach(states: States) -> float:
        return math.inf if all(s.done for s in states) else sum(s.moves for s in states)

    furthest = max((reach(after) for _, after in choices), default=0)
    best = [choice for choice in choices if reach(choice[1]) == furthest]
    best = [choice for choice in best if choice[0].learned] or best
    return sorted(best, key=lambda choice: len("".join(choice[0].lines)))[:SHORTLIST]


def free(model: Backend, prompt: str, name: str, seed: int) -> Iterator[str]:
    """Several drafts, from one batch."""
    for reply in model.sample(prompt, DRAFTS, TEMPERATURE, seed, code=True):
        whole = re.search(rf"^( *)def {name}\(.*:[^\n]*$", reply, re.MULTILINE)
        rest = reply[whole.end() :] if whole else reply
        block = re.split(r"\n+(?=\S)", "\n" + rest.lstrip("\n"))[0].rstrip()
        yield "\n" + textwrap.indent(textwrap.dedent(block).strip("\n"), INDENT)


def called(code: str, names: Collection[str]) -> tuple[str, ...]:
    """Those of `names` that the code uses."""
    with contextlib.suppress(MemoryError, RecursionError, SyntaxError, ValueError):
        used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
        return tuple(sorted(used.intersection(names)))
    return ()
