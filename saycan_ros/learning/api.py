"""The skill API: all that written code can call. Its moves derive from the skills' declarations."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, get_args

from pydantic import ConfigDict, ValidationError, validate_call

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import BY, Relation
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.core.skill import LANDMARK, ZONE, Param, Skill, Skills, Step
from saycan_ros.language import arranging
from saycan_ros.learning import kinds
from saycan_ros.learning.sight import Sight

MAX_NAMES = 200
"""In one list that code hands over."""
PLACE = "Thing | Zone"
ROLES = {"item": "Item", "container": "Container", "support": "Block", "drawer": "Drawer"}
QUERIES = {name: call for name, call in vars(Sight).items() if not name.startswith("_")}


@dataclass(frozen=True)
class Function:
    """A move, or a learned skill."""

    name: str
    params: tuple[tuple[str, str], ...]
    """Each one's name and type."""
    words: str = ""

    @property
    def header(self) -> str:
        return f"def {self.name}({', '.join(map(': '.join, self.params))}) -> None:"

    @property
    def stub(self) -> str:
        return _stub(self.header, self.words)


def _stub(header: str, remark: str) -> str:
    return f"{header} ..." + (f"  # {' '.join(remark.split())}" if remark else "")


def _kind(param: Param) -> str:
    return {ZONE: "Zone", LANDMARK: PLACE}.get(param.kind) or ROLES.get(param.name, "Thing")


@cache
def _checked(name: str) -> Any:
    return validate_call(config=ConfigDict(str_max_length=200))(QUERIES[name])


class Api:
    def __init__(self, skills: Skills) -> None:
        self.skills = skills
        self._moves: dict[str, tuple[Function, Callable[..., Step]]] = {}
        for skill in skills:
            if skill.offered:
                self._declare(skill)
        item = ("item", "Item")
        for function, make in (
            (Function("put_beside", (item, ("side", "Side"), ("landmark", PLACE))), self._beside),
            (Function("put_between", (item, ("one", PLACE), ("other", PLACE))), self._between),
            (Function("put_aside", (item,), "to a free spot on the table"), self._aside),
            (Function("put_at_spot", (item, ("spot", "Spot"))), self._at_spot),
        ):
            self._moves[function.name] = function, make

    @property
    def moves(self) -> list[Function]:
        return [function for function, _ in self._moves.values()]

    @property
    def names(self) -> list[str]:
        return [*QUERIES, *self._moves]

    def stubs(self) -> str:
        literals = {"Side": get_args(kinds.Side), "End": get_args(kinds.End)}
        lines = ["from typing import Literal, TypeVar", 'T = TypeVar("T", bound=str)']
        lines += [f"class {kind}({parent}): ..." for kind, parent in kinds.PARENTS.items()]
        lines += [f"{name} = Literal{list(values)}" for name, values in literals.items()]
        for name, call in QUERIES.items():
            signature = str(inspect.signature(call)).replace("'", "").replace("self, ", "")
            lines.append(
                _stub(f"def {name}{signature.replace('(self)', '()')}:", call.__doc__ or "")
            )
        return "\n".join([*lines, *(function.stub for function in self.moves), ""])

    def look(self, name: str, scene: Scene, args: Sequence[Any], named: Mapping[str, Any]) -> Any:
        if any(
            isinstance(a, list | tuple) and len(a) > MAX_NAMES for a in (*args, *named.values())
        ):
            raise RefusedError(f"{name} takes lists of at most {MAX_NAMES}")
        try:
            return _checked(name)(Sight(scene), *args, **named)
        except ValidationError as error:
            raise RefusedError(f"{name}: {error.errors()[0]['msg']}") from error

    def step(
        self, name: str, scene: Scene, args: Sequence[Any], named: Mapping[str, Any] = {}
    ) -> Step | None:
        """None if its effects hold already, so that there is nothing to do."""
        function, make = self._moves[name]
        wanted = [param for param, _ in function.params]
        if len(args) > len(wanted) or named.keys() != set(wanted[len(args) :]):
            raise RefusedError(f"{name} takes {', '.join(wanted) or 'no arguments'}")
        values = [*args, *(named[param] for param in wanted[len(args) :])]
        for value, (param, kind) in zip(values, function.params, strict=True):
            if not _fits(value, kind):
                raise RefusedError(
                    f"the {param} of {name} must be of type {kind}, not {value!r:.40}"
                )
        step = make(scene, *values)
        self.skills[step.skill].check(step, scene)
        effects = () if name == "put_aside" else self.skills.effects(step)
        return None if effects and all(effect.holds(scene) for effect in effects) else step

    def _declare(self, skill: Skill) -> None:
        """A bare verb gets its object's name too, so that `open` stays Python's own."""
        params = tuple((param.name, _kind(param)) for param in skill.params)
        name = f"{skill.name}_{params[0][0]}" if params and skill.name.isalpha() else skill.name
        words = (
            skill.words.replace("{where}", "x and y metres from").replace("{", "").replace("}", "")
        )
        if any(effect.predicate == BY for effect in skill.effects):
            params += (("x", "float"), ("y", "float"))
        make = partial(_declared, skill)
        self._moves[name] = Function(name, params, words), make

    def _placing(self, wanted: Relation) -> Step:
        if wanted.args[1] == TABLE:
            return self.skills["put_down"].step(wanted.args[0])
        return self.skills[f"put_{wanted.predicate}"].step(*wanted.args, offset=wanted.offset)

    def _beside(self, scene: Scene, item: str, side: str, landmark: str) -> Step:
        spots = arranging.beside(scene, item, side, landmark, None, 1)
        return self._placing(min(spots, key=lambda spot: bool(arranging.occupant(scene, spot))))

    def _between(self, scene: Scene, item: str, one: str, other: str) -> Step:
        return self._placing(arranging.between(scene, item, one, other))

    def _aside(self, _: Scene, item: str) -> Step:
        return self.skills["put_down"].step(item)

    def _at_spot(self, _: Scene, item: str, spot: kinds.Spot) -> Step:
        return self._placing(Relation(spot[0], (item, spot[1]), (spot[2], spot[3])))


def _declared(skill: Skill, _: Scene, *values: Any) -> Step:
    count = len(skill.params)
    x, y = values[count:] or (0.0, 0.0)
    return skill.step(*values[:count], offset=(round(x, 2) + 0.0, round(y, 2) + 0.0))


def _fits(value: Any, kind: str) -> bool:
    if kind == "float":
        return type(value) in (int, float) and abs(value) < 10
    if kind == "Spot":
        parts = ("str", "str", "float", "float")
        return isinstance(value, tuple) and len(value) == 4 and all(map(_fits, value, parts))
    return value in get_args(kinds.Side) if kind == "Side" else isinstance(value, str)
