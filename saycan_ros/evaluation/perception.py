"""Measures perception against the simulator's true state, on random scenes.

python -m saycan_ros.evaluation.perception --robot ur5e --scenes 100 --seed 1
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.frame import Frame, RobotView
from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.core.shapes import COLORS
from saycan_ros.motion.robot import Robot
from saycan_ros.perception import Perceiver
from saycan_ros.settings.profile import Profile, load_profile
from saycan_ros.sim.camera import Optics, RayCamera
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.sim.world import World

REGION = Box((0.35, 0.0, 0.5), (1.3, 1.4, 1.2))
SAME_THING_M = 0.02
SHAPE_ODDS = {"block": 0.5, "cup": 0.17, "bowl": 0.14, "tray": 0.11, "drawer": 0.08}
SPREAD = (0.18, 0.36)
"""How far things lie from the camera's aim, along x and y, as shares of its distance."""
AT_REST_M = 0.001
SETTLE_STEPS = 50


def random_layout(profile: Profile, random: np.random.Generator, count: int) -> Layout:
    """Things at any yaw and any gap, a third of them in or on others, with repeated colours."""
    simulation = profile.require_simulation()
    reach = np.multiply(SPREAD, math.dist(simulation.camera_at, simulation.camera_aim))
    objects: list[dict[str, Any]] = []
    while len(objects) < count:
        shape = str(random.choice(list(SHAPE_ODDS), p=list(SHAPE_ODDS.values())))
        entry: dict[str, Any] = {"shape": shape, "color": str(random.choice(COLORS))}
        entry |= {"name": f"thing {len(objects)}", "yaw": random.uniform(-180, 180)}
        if shape == "drawer":
            entry["open"] = bool(random.random() < 0.5)
        if objects and shape in ("block", "cup") and random.random() < 0.5:
            support = objects[random.integers(len(objects))]
            entry["above" if support["shape"] == "block" else "inside"] = support["name"]
        else:
            entry["at"] = (simulation.camera_aim[:2] + random.uniform(-reach, reach)).tolist()
        try:
            parse_layout({"objects": [*objects, entry]}, "random scene")
        except BadInputError:
            continue
        objects.append(entry)
    return parse_layout({"objects": objects}, "random scene")


def random_world(profile: Profile, random: np.random.Generator, count: int) -> World:
    """Drawn again if a thing starts inside the robot, or does not stay where it was put."""
    while True:
        try:
            world = World(profile, random_layout(profile, random, count))
        except BadInputError:
            continue
        planned = world.layout.scene(profile.table.height).things
        if max(map(_apart_m, planned, world.truth().things)) < AT_REST_M:
            return world


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    errors_mm: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    faults: list[str] = field(default_factory=list)

    def add(self, seen: Scene, truth: Scene) -> None:
        """Compare a scene with the truth, pairing things by shape, colour and place."""
        pairs: dict[str, Thing] = {}
        for thing in (thing for thing in seen.things if thing.visible):
            twins = [t for t in truth.things if (t.shape, t.color) == (thing.shape, thing.color)]
            twin = min(twins, key=partial(_apart_m, thing), default=None)
            if twin is None or _apart_m(twin, thing) > SAME_THING_M or twin in pairs.values():
                self._fault("false", f"{thing.name} at {thing.box}")
            else:
                pairs[thing.name] = twin
        self.counts["things"] += sum(true.visible for true in truth.things)
        missed = [true for true in truth.things if true.visible and true not in pairs.values()]
        for true in missed:
            self._fault("missed", f"{true.color} {true.shape} at {true.box}")
        true_name = {name: true.name for name, true in pairs.items()}
        for name, true in pairs.items():
            thing = seen.thing(name)
            relations = [true_name.get(other, other) for other in (thing.on, thing.inside)]
            if [*relations, thing.state] != [true.on, true.inside, true.state]:
                kind = "wrong relation" if thing.on else "support unknown"
                self._fault(kind, f"{name} on {thing.on!r} in {thing.inside!r} {thing.state}")
            self._measure(thing, true)
        if seen.obstacles and not truth.obstacles and not missed:
            self._fault("phantom obstacle", str(seen.obstacles))

    def _fault(self, kind: str, what: str) -> None:
        self.counts[kind] += 1
        self.faults.append(f"{kind}: {what}")

    def _measure(self, thing: Thing, true: Thing) -> None:
        box, true_box = _box(thing), _box(true)
        errors_m = {
            "centre": _apart_m(thing, true),
            "top": box.top - true_box.top,
            "size": np.abs(np.sort(box.size[:2]) - np.sort(true_box.size[:2])).max(),
        }
        if thing.interior and true.interior:
            errors_m["floor"] = thing.interior.bottom - true.interior.bottom
        if thing.slide and true.slide:
            errors_m["handle"] = math.dist(thing.slide.handle.center, true.slide.handle.center)
        for name, error_m in errors_m.items():
            self.errors_mm[name].append(1000 * abs(float(error_m)))


def _box(thing: Thing) -> Box:
    assert thing.box is not None
    return thing.box


def _apart_m(first: Thing, second: Thing) -> float:
    return math.dist(_box(first).center, _box(second).center)


def snapshot(world: World, robot: Robot, noise_m: float = 0.001) -> tuple[Frame, RobotView]:
    world.step(SETTLE_STEPS)
    camera = RayCamera(world.model, world.camera_pose, optics=Optics(depth_noise_m=noise_m))
    return camera.render(world.data), robot.view(world.posture())


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure perception on random simulated scenes.")
    parser.add_argument("--robot", default="ur5e")
    parser.add_argument("--scenes", type=int, default=100)
    parser.add_argument("--objects", type=int, default=8, choices=range(1, 13), metavar="1..12")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--noise-mm", type=float, default=1.0)
    parser.add_argument("--verbose", action="store_true", help="list every fault")
    args = parser.parse_args()
    profile, tally = load_profile(args.robot), Tally()
    robot = Robot(World(profile, Layout()).urdf, profile)
    times_ms: defaultdict[str, list[float]] = defaultdict(list)
    for index in range(args.scenes):
        world = random_world(profile, np.random.default_rng([args.seed, index]), args.objects)
        perceiver = Perceiver(REGION, profile.table.height, ())
        frame, view = snapshot(world, robot, args.noise_mm / 1000)
        scenes = []
        for look in ("first look", "second look"):
            start_s = time.process_time()
            scenes.append(perceiver.see(frame, view))
            times_ms[look].append(1000 * (time.process_time() - start_s))
        tally.add(scenes[0], world.truth())
        while args.verbose and tally.faults:
            print(f"scene {index}: {tally.faults.pop(0)}")
    print(", ".join(f"{kind} {count}" for kind, count in tally.counts.most_common()))
    for unit, table in (("mm error", tally.errors_mm), ("ms of CPU", times_ms)):
        for name, values in table.items():
            median, most, worst = np.percentile(values, (50, 95, 100))
            print(f"{name:12} median {median:.1f}, 95% {most:.1f}, worst {worst:.1f} {unit}")


if __name__ == "__main__":
    main()
