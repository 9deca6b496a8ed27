"""The measurements of the simulated table and objects, beyond the outlines in `core.shapes`."""

from dataclasses import replace

from saycan_ros.core.geometry import Box, Vec3, transform, vec3
from saycan_ros.core.scene import CLOSED, Slide, Thing
from saycan_ros.core.shapes import SHAPES

TABLE_X_M = (-0.5, 1.4)
TABLE_Y_M = (-0.9, 0.9)

WALL_M = 0.004
"""The thickness of every wall and floor."""
FLOOR_DIAMETER_M = {"cup": 0.052, "bowl": 0.095}

DRAWER_TRAVEL_M = 0.75 * SHAPES["drawer"].size[0]
DRAWER_WIDTH_M = SHAPES["drawer"].size[1] - 2 * WALL_M - 0.002
DRAWER_FLOOR_M = 0.012
DRAWER_RIM_M = 0.05
DRAWER_FRONT_M = 0.075
HANDLE_SIZE_M = (0.06, 0.016, 0.03)
HANDLE_HEIGHT_M = 0.06


def part_of(whole: Box, x: float, bottom: float, size: Vec3) -> Box:
    """A box `x` along the axis of `whole`, which starts `bottom` above its base."""
    z = bottom + size[2] / 2 - whole.size[2] / 2
    return Box(vec3(transform(whole.pose, (x, 0.0, z))), size, whole.yaw)


def drawer_hollow(cabinet: Box, opening_m: float, length_m: float) -> Box:
    """The first `length_m` of a drawer's inside, counted from its front panel."""
    x = cabinet.size[0] / 2 + opening_m - WALL_M - length_m / 2
    size = (length_m, DRAWER_WIDTH_M - 2 * WALL_M, DRAWER_RIM_M - DRAWER_FLOOR_M)
    return part_of(cabinet, x, DRAWER_FLOOR_M, size)


def standing_at(thing: Thing, box: Box, opening_m: float = 0.0) -> Thing:
    """`thing` with `box`, and with the hollow and the moving parts that its shape gives it."""
    thing = replace(thing, box=box)
    if thing.shape == "drawer":
        front = box.size[0] / 2
        body = part_of(box, front + opening_m / 2, 0, (opening_m, DRAWER_WIDTH_M, DRAWER_FRONT_M))
        reach = front + opening_m + HANDLE_SIZE_M[0] / 2
        handle = part_of(box, reach, HANDLE_HEIGHT_M - HANDLE_SIZE_M[2] / 2, HANDLE_SIZE_M)
        slide = Slide(body, handle, opening_m, DRAWER_TRAVEL_M)
        exposed = drawer_hollow(box, opening_m, opening_m - WALL_M)
        interior = None if slide.state == CLOSED else exposed
        return replace(thing, slide=slide, state=slide.state, interior=interior)
    if not thing.kind.container:
        return thing
    x, y = (FLOOR_DIAMETER_M.get(thing.shape, side - 2 * WALL_M) for side in box.size[:2])
    return replace(thing, interior=part_of(box, 0, WALL_M, (x, y, box.size[2] - WALL_M)))
