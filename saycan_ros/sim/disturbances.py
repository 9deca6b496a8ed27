"""What a person or bad luck might do to the simulated table, by name."""

import typing
from collections.abc import Sequence

import numpy as np

from saycan_ros.core.errors import BadInputError
from saycan_ros.sim.controllers import Rig
from saycan_ros.sim.objects import THING_PREFIX
from saycan_ros.sim.world import AWAY, VISITOR


def disturb(rig: Rig, kind: str, name: str, values: Sequence[float]) -> None:
    """`visitor` x y z, `shove` NAME vx vy, `friction` NAME mu, or a field of Faults."""
    model, data = rig.world.model, rig.world.data
    switches = typing.get_type_hints(type(rig.faults))
    try:
        if kind == VISITOR:
            data.mocap_pos[model.body(VISITOR).mocapid[0]] = values or AWAY
        elif kind == "shove":
            first = model.body(THING_PREFIX + name).dofadr[0]
            data.qvel[first : first + 2] = values
        elif kind == "friction":
            body = model.body(THING_PREFIX + name)
            model.geom_friction[np.flatnonzero(model.geom_bodyid == body.id), 0] = values[0]
        else:
            setattr(rig.faults, kind, switches[kind](values[0]))
    except (KeyError, IndexError, ValueError) as error:
        raise BadInputError(f"cannot apply the disturbance {kind!r}: {error}") from error
    rig.wake()
