"""YAML as people type it: what they see is what is read.

YAML 1.1 takes `no` for false, `045` for 37 and `1:30` for 90. Here each stays text, for the type
of its key to convert or refuse.
"""

import re
from collections.abc import Hashable
from typing import Any

import yaml
from yaml.reader import Reader, ReaderError

from saycan_ros.core.errors import BadInputError

MAX_VALUES = 50_000
NOT_TEXT = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9]{0,17})",
    "float": r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[-+]?\.(inf|Inf)|\.(nan|NaN)",
    "merge": r"<<",
}
IN_CURLY_QUOTES = re.compile("[\u2018\u201a\u201c\u201e](.*)[\u2018\u2019\u201c\u201d]")
INDENT_OR_TAB = re.compile(r"((?<![^\r\n])[ \t]+(?=[^\s#]))|\t")
"""A tab is as good as a space, but in an indent, where its width is unknown."""


class _TooManyValuesError(Exception):
    pass


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers = {  # noqa: RUF012
        None: [(f"tag:yaml.org,2002:{tag}", re.compile(f"({r})$")) for tag, r in NOT_TEXT.items()]
    }

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._count, self._count_of_anchor = 0, dict[str | None, int]()

    def compose_node(self, parent: Any, index: Any) -> Any:
        """Counts the values, of which a few aliases can stand for millions."""
        event, before = self.peek_event(), self._count  # type: ignore[no-untyped-call, unused-ignore]
        node = super().compose_node(parent, index)
        if isinstance(event, yaml.AliasEvent):  # An anchor with no count yet holds itself.
            self._count += self._count_of_anchor.get(event.anchor, MAX_VALUES)
        else:
            self._count += 1
            self._count_of_anchor[event.anchor] = self._count - before
        if self._count > MAX_VALUES:
            raise _TooManyValuesError
        return node

    def construct_scalar(self, node: yaml.ScalarNode | yaml.MappingNode) -> str:
        text = str(super().construct_scalar(node))
        return quoted[1] if (quoted := IN_CURLY_QUOTES.fullmatch(text)) else text

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """Refuses a repeated key, of which plain YAML would silently keep the last."""
        seen: set[str] = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if (name := self.construct_scalar(key).strip()) in seen:
                problem = f"the key {name!r} appears twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    """The library's words seldom name the cause, so the line is shown too."""
    assert error.problem_mark is not None
    lines, number = text.splitlines(), error.problem_mark.line
    line = lines[number] if number < len(lines) else ""
    if re.match(r" *\t", line):
        return f"line {number + 1}: not valid YAML: indent with spaces, not tabs"
    begun = error.context_mark.line if error.context_mark else number
    context = f", {error.context} from line {begun + 1}" if begun != number else ""
    shown = f", at {line.strip()[:60]!r}" if line.strip() else ""
    return f"line {number + 1}: not valid YAML: {error.problem}{context}{shown}"


def parse_yaml(raw: bytes, source: object) -> object:
    try:
        text = Reader(raw).prefix(len(raw)).strip("\0\ufeff").replace("\xa0", " ")
        text = INDENT_OR_TAB.sub(lambda found: found[1] or " ", text)
        documents = [each for each in yaml.load_all(text, _Loader) if each is not None]
    except ReaderError as error:
        raise BadInputError(
            f"{source}: it is not UTF-8 text at offset {error.position}; save it as UTF-8"
        ) from error
    except yaml.MarkedYAMLError as error:
        raise BadInputError(f"{source}, {_explained(error, text)}") from error
    except (_TooManyValuesError, RecursionError) as error:
        raise BadInputError(
            f"{source}: more than the limit of {MAX_VALUES} values, or nested too deeply"
        ) from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise BadInputError(f"{source}: a value does not suit its `!!` tag") from error
    if len(documents) != 1:
        why = "it holds several documents; remove the `---` between them"
        raise BadInputError(f"{source}: {why if documents else 'it is empty'}")
    return documents[0]
