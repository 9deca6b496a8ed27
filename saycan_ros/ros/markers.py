"""A scene, a task and a planned motion as RViz markers."""

import math
from collections.abc import Iterator

import numpy as np
from geometry_msgs.msg import Point, Pose, Quaternion, Vector3
from numpy.typing import ArrayLike
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from saycan_ros.core.geometry import Box, pose_at, transform, vec3
from saycan_ros.core.record import Grip, Record, Route
from saycan_ros.core.scene import Scene
from saycan_ros.review.summary import can_by_thing, task_lines
from saycan_ros.settings.profile import Profile

Color = tuple[float, float, float, float]
WHITE, GRAY, BLUE = (1.0, 1.0, 1.0, 1.0), (0.6, 0.6, 0.6, 0.6), (0.3, 0.6, 1.0, 0.5)
RED, YELLOW = (1.0, 0.1, 0.1, 0.3), (1.0, 0.85, 0.1, 1.0)
LABEL_M, LINE_M, FINGER_M = 0.018, 0.004, 0.05


def _point(xyz: ArrayLike) -> Point:
    x, y, z = vec3(xyz)
    return Point(x=x, y=y, z=z)


def _marker(group: str, kind: int, box: Box, color: Color, **more: object) -> Marker:
    turn = Quaternion(z=math.sin(box.yaw / 2), w=math.cos(box.yaw / 2))
    x, y, z = (max(float(extent), 0.001) for extent in box.size)
    return Marker(
        ns=group, type=kind, pose=Pose(position=_point(box.center), orientation=turn),
        scale=Vector3(x=x, y=y, z=z), color=ColorRGBA(**dict(zip("rgba", color, strict=True))),
        **more,
    )  # fmt: skip


def _text(group: str, text: str, at: ArrayLike, height_m: float = LABEL_M) -> Marker:
    """RViz looks up each byte in a font of ASCII, and x is its width of a space."""
    box = Box(vec3(at), (height_m / 3, height_m, height_m))
    plain = text.encode("ascii", "replace").decode()
    return _marker(group, Marker.TEXT_VIEW_FACING, box, WHITE, text=plain)


def _lines(group: str, kind: int, points: ArrayLike, color: Color) -> Marker:
    box = Box((0.0, 0.0, 0.0), (LINE_M,) * 3)
    return _marker(group, kind, box, color, points=[_point(p) for p in np.asarray(points)])


def _things(scene: Scene, can: dict[str, float]) -> Iterator[Marker]:
    """From red at a Can of 0, through yellow, to green. Gray is a thing that no step handles."""
    for thing in scene.things:
        if thing.box is None:
            continue
        chance, label, color = can.get(thing.name), thing.name, GRAY
        if chance is not None:
            opacity = 0.35 if thing.kind.container or not thing.visible else 0.9
            color = (min(1.0, 2 - 2 * chance), min(0.8, 1.6 * chance), 0.1, opacity)
            label = f"{label} {chance:.2f}"
        shape = Marker.CYLINDER if thing.kind.round else Marker.CUBE
        yield _marker("things", shape, thing.box, color)
        for part in (thing.slide.body, thing.slide.handle) if thing.slide else ():
            yield _marker("things", Marker.CUBE, part, color)
        yield _text("labels", label, (*thing.box.center[:2], thing.box.top + LABEL_M))


def _surroundings(scene: Scene, profile: Profile) -> Iterator[Marker]:
    for zone in scene.zones:
        disc = Box((*zone.center, scene.table_height_m), (2 * zone.radius_m,) * 2 + (0.002,))
        yield _marker("zones", Marker.CYLINDER, disc, BLUE)
        yield _text("zones", zone.name, disc.center, 0.7 * LABEL_M)
    for box in (*scene.obstacles, *(volume.box for volume in profile.fixtures)):
        yield _marker("obstacles", Marker.CUBE, box, GRAY)
    for volume in profile.keep_out:
        yield _marker("keep-outs", Marker.CUBE, volume.box, RED)


def _fingers(grip: Grip) -> Marker:
    half = grip.width_m / 2 + LINE_M
    fork = [(0, half, 0), (0, half, FINGER_M), (0, -half, FINGER_M), (0, -half, 0)]
    points = transform(pose_at(grip.position, grip.yaw), fork)
    return _lines("grasp", Marker.LINE_STRIP, points, WHITE)


def markers(
    frame: str, profile: Profile, scene: Scene, record: Record | None, route: Route | None
) -> MarkerArray:
    """They replace all that were shown before. Their stamp is 0, which RViz takes as now."""
    shown = [
        Marker(action=Marker.DELETEALL),
        *_things(scene, can_by_thing(record.decision) if record and record.decision else {}),
        *_surroundings(scene, profile),
    ]
    if record:
        above = (profile.table.x[0], 0.0, profile.table.height + profile.table.x[1] * 0.6)
        shown.append(_text("task", "\n".join(task_lines(record)), above, 1.4 * LABEL_M))
    if route and route.path:
        path = _lines("path", Marker.LINE_STRIP, np.reshape(route.path, (-1, 3)), YELLOW)
        shown += [path, *map(_fingers, route.grips)]
    for number, marker in enumerate(shown):
        marker.header.frame_id, marker.id = frame, number
    return MarkerArray(markers=shown)
