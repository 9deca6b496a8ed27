"""Rewrites the tables that come from declarations: `python docs/generate.py`.

Each stands between a `<!-- table: NAME -->` line and the next `<!-- end -->`.
"""

import re
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from saycan_ros.core.goal import describe
from saycan_ros.ros import names
from saycan_ros.settings.parameters import NODE_PARAMETERS
from saycan_ros.settings.profile import Profile
from saycan_ros.skills.builtin import BUILTIN

BOUNDS = {"gt": "over", "ge": "from", "le": "to"}


def table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def cells(field):
    default = field.get_default()
    if field.is_required():
        shown = "required"
    else:
        plain = isinstance(default, BaseModel) or default in (None, "", (), {})
        shown = "" if plain else f"`{list(default) if isinstance(default, tuple) else default}`"
    limits = [f"{word} {getattr(m, k):.10g}" for m in field.metadata for k, word in BOUNDS.items()
              if getattr(m, k, None) is not None]  # fmt: skip
    return shown, " ".join(limits), field.description or ""


def profile_rows(model=Profile, prefix=""):
    for name, field in model.model_fields.items():
        if field.description:
            yield f"`{prefix}{name}`", *cells(field)
        for kind in (field.annotation, *get_args(field.annotation)):
            section = isinstance(kind, type) and issubclass(kind, BaseModel)
            if section and (not field.description or name == "stop_signals"):
                yield from profile_rows(kind, f"{prefix}{name}.")


def parameter_rows():
    users = {}
    for node, model in NODE_PARAMETERS.items():
        for name, field in model.model_fields.items():
            users.setdefault((name, cells(field)), []).append(node)
    return [(f"`{name}`", ", ".join(nodes), *rest) for (name, rest), nodes in users.items()]


def skill_rows():
    for skill in BUILTIN:
        needs, effects = (f"`{describe(r)}`" if r else "" for r in (skill.needs, skill.effects))
        yield f"`{skill.name}`", skill.words, needs, effects or "Only by `saycan do`"


def interface_rows():
    for each in names.INTERFACES:
        real, simulated = (names.full(space, each) for space in (names.REAL, names.SIM))
        name = real if real == simulated else each.name
        yield f"`{each.node}`", f"`{name}`", f"`{each.kind}`", each.meaning


TABLES = {
    "interfaces": table(("Node", "Name", "Type", "Meaning"), interface_rows()),
    "profile": table(("Key", "Default", "Range", "Meaning"), profile_rows()),
    "parameters": table(("Parameter", "Nodes", "Default", "Range", "Meaning"), parameter_rows()),
    "skills": table(("Skill", "Reads", "Needs", "Effect"), skill_rows()),
}


def regenerated(text):
    pattern = r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)"
    return re.sub(pattern, lambda m: m[1] + TABLES[m[2]] + m[3], text, flags=re.DOTALL)


if __name__ == "__main__":
    for page in Path(__file__).parent.glob("*.md"):
        page.write_text(regenerated(page.read_text()))
