"""Measures finding and grasping household objects, in the simulator with a stereo camera's flaws.

python -m saycan_ros.evaluation.household find|grasp|time --seed 1
"""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from saycan_ros.core.errors import BadInputError, RefusedError, SayCanError
from saycan_ros.core.geometry import Array, Box
from saycan_ros.core.goal import relation
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.evaluation.bench_top import BenchTop
from saycan_ros.motion.robot import Robot
from saycan_ros.perception import Perceiver
from saycan_ros.settings.profile import Profile, load_profile
from saycan_ros.sim.camera import Optics, RayCamera
from saycan_ros.sim.household import HOUSEHOLD
from saycan_ros.sim.layout import Item, Layout
from saycan_ros.sim.objects import THING_PREFIX
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.sim.stereo import Stereo
from saycan_ros.sim.world import FINGERS, World
from saycan_ros.skills import load_skills

TUNING = (
    "can",
    "carton",
    "bottle",
    "mug",
    "apple",
    "marker",
    "banana",
    "hammer",
    "drill",
    "tape",
    "jar",
    "stapler",
    "lemon",
    "sponge",
)
HELD_OUT = ("torch", "pear", "remote", "spray", "mouse", "cucumber", "dumbbell", "car")
"""No setting was chosen by looking at these."""
OTHERS = ("book", "block", "cup", "bowl")
OPTICS = Optics(depth_noise_m=0.0005, stereo=Stereo())
SCALES = (0.85, 1.1)
STACKED_SHARE, WIDER_M = 0.3, 0.08
VISIBLE_SHARE, MOSTLY = 0.5, 0.5
COARSE = 4
LIFTED_M, HOLD_STEPS = 0.05, 500


def random_layout(
    profile: Profile, random: np.random.Generator, shapes: Sequence[str], wider_m: float = 0.0
) -> Layout:
    """At any yaw and any gap, with repeated colours, and some on the flat tops of others."""
    low, high = np.transpose([profile.table.x, profile.table.y]) + [[-wider_m / 2], [wider_m]]
    objects: list[dict[str, Any]] = []
    while len(objects) < len(shapes):
        shape = shapes[len(objects)]
        entry: dict[str, Any] = {"shape": shape, "color": str(random.choice(COLORS))}
        entry |= {"name": f"{shape} {len(objects)}", "yaw": random.uniform(-180, 180)}
        if shape in HOUSEHOLD:
            entry["scale"] = random.uniform(*SCALES)
        books = [other["name"] for other in objects if other["shape"] == "book"]
        if books and shape != "book" and random.random() < STACKED_SHARE:
            entry["above"] = books[0]
        else:
            entry["at"] = random.uniform(low, high).tolist()
        try:
            parse_layout({"objects": [*objects, entry]}, "random scene")
        except BadInputError:
            continue
        objects.append(entry)
    return parse_layout({"objects": objects}, "random scene")


def cluttered(
    profile: Profile, random: np.random.Generator, kinds: Sequence[str], count: int
) -> World:
    while True:
        shapes = random.choice([*kinds, *OTHERS], count).tolist()
        try:
            if shapes.count("book") + shapes.count("bowl") <= 3:
                return World(profile, random_layout(profile, random, shapes, WIDER_M))
        except BadInputError:
            continue


def true_center(world: World, item: Item, axes: Box) -> Array:
    """The middle of its true extent along a box's axes."""
    body = world.data.body(THING_PREFIX + item.name)
    if item.shape in SHAPES:
        return np.array(body.xpos)
    ware, along = HOUSEHOLD[item.shape].sized(item.box.size), axes.pose[:3, :3]
    return np.asarray(body.xpos + along @ ware.span(along.T @ body.xmat.reshape(3, 3)).mean(axis=0))


def _unhidden_pixels(world: World, body: int) -> int:
    """How many it would fill if nothing else were there."""
    model, groups = world.model, world.model.geom_group.copy()
    model.geom_group[model.geom_bodyid != body] = 1
    camera = RayCamera(model, world.camera_pose, 640 // COARSE, 480 // COARSE)
    count = np.count_nonzero(camera.render(world.data).depth_m)
    model.geom_group[:] = groups
    return int(count) * COARSE**2


@dataclass
class Finds:
    counts: Counter[str] = field(default_factory=Counter)
    errors_mm: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, world: World, robot: Robot, seed: int = 0) -> None:
        """An object is visible if half of it shows. It is found if a thing has most of the pixels
        that it has above the table, and most of that thing's are its."""
        profile, model = world.profile, world.model
        camera = RayCamera(model, world.camera_pose, optics=OPTICS, seed=seed)
        perceiver = Perceiver(profile.watched_region(), profile.table.height, ())
        frame = camera.render(world.data)
        scene = perceiver.see(frame, robot.view(world.posture()))
        bodies = np.where(camera.geoms >= 0, model.geom_bodyid[camera.geoms], 0)
        unmatched = dict(perceiver.surfaces)
        for item in world.layout.items:
            body = model.body(THING_PREFIX + item.name).id
            own = bodies == body
            visible = own.sum() >= VISIBLE_SHARE * _unhidden_pixels(world, body)
            self.counts["visible"] += int(visible)
            usable = np.count_nonzero(own & (frame.depth_m.ravel() > 0))
            for name, surface in unmatched.items():
                shared = np.count_nonzero(own[surface.pixels])
                if shared > MOSTLY * max(len(surface), usable * visible * (item.shape != "bowl")):
                    del unmatched[name]
                    box = scene.thing(name).box
                    if visible and box:
                        error_m = np.linalg.norm(true_center(world, item, box) - box.center)
                        self.counts["found"] += 1
                        if item.shape in SHAPES:
                            named = scene.thing(name).shape == item.shape
                            self.counts[f"known shape {'named' if named else 'unnamed'}"] += 1
                        self.errors_mm.append(1000 * float(error_m))
                        self.notes += [f"{item.name} as {name}: {1000 * error_m:.0f} mm"] * int(
                            error_m > 0.005
                        )
                    break
            else:
                self.notes += [f"missed the {item.color} {item.name}"] * int(visible)
        self.counts["false"] += len(unmatched)
        self.notes += [f"false: {name}" for name in unmatched]


def first_grasp(robot: Robot, layout: Layout, seed: int) -> str:
    """Pick up the layout's first object, once. "held" if it hangs in the fingers alone a second
    after the arm is home, nothing else was touched, and the camera agrees."""
    skills, target = load_skills(), layout.items[0]
    bench = BenchTop(robot, layout, skills, seed, optics=OPTICS)
    seen = [t for t in bench.look().things if t.box and target.box.contains(t.box.center)]
    seen.sort(key=lambda thing: -len(bench.perceiver.surfaces[thing.name]))
    if not seen:
        return "not found"
    try:
        bench.arm.perform(skills["pick"].step(seen[0].name))
    except SayCanError as error:
        return f"{'refused' if isinstance(error, RefusedError) else 'failed'}: {error}"
    bench.world.step(HOLD_STEPS)
    if bench.world.data.body(THING_PREFIX + target.name).xpos[2] < target.box.center[2] + LIFTED_M:
        return "failed: dropped"
    if touched := [p for p in bench.world.touches if set(p) - {FINGERS, target.name, "table"}]:
        return f"failed: touched {touched}"
    return "held" if relation("holding", seen[0].name).holds(bench.look()) else "held, unconfirmed"


def _time(world: World, robot: Robot) -> None:
    profile = world.profile
    for size in ((640, 480), (1280, 720)):
        camera = RayCamera(world.model, world.camera_pose, *size, optics=OPTICS)
        perceiver, times_ms = Perceiver(profile.watched_region(), profile.table.height, ()), []
        for _ in range(8):
            sensed = camera.render(world.data), robot.view(world.posture())
            start_s = time.process_time()
            perceiver.see(*sensed)
            times_ms.append(1000 * (time.process_time() - start_s))
        print(f"{size}, ms of CPU:", *(f"{time_ms:.0f}" for time_ms in times_ms))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure perception on household objects.")
    parser.add_argument("what", choices=("find", "grasp", "time"))
    parser.add_argument("--robot", default="ur5e")
    parser.add_argument("--scenes", type=int, default=40)
    parser.add_argument("--objects", type=int, default=12, choices=range(4, 13), metavar="4..12")
    parser.add_argument("--shapes", default="all", choices=("all", "tuning", "held-out"))
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    kinds = {"tuning": TUNING, "held-out": HELD_OUT, "all": TUNING + HELD_OUT}[args.shapes]
    profile, finds, grasps = load_profile(args.robot), Finds(), Counter[str]()
    robot = Robot(World(profile, Layout()).urdf, profile)
    for index in range(args.scenes):
        random = np.random.default_rng([args.seed, index])
        if args.what == "time":
            _time(cluttered(profile, random, kinds, args.objects), robot)
        elif args.what == "find":
            finds.add(
                cluttered(profile, random, kinds, 4 + index % (args.objects - 3)), robot, index
            )
            while finds.notes:
                print(f"scene {index}: {finds.notes.pop(0)}")
        else:
            shapes = [kinds[index % len(kinds)], *random.choice(kinds, 2).tolist()]
            outcome = first_grasp(robot, random_layout(profile, random, shapes), index)
            grasps[outcome.partition(":")[0]] += 1
            print(f"scene {index}, {shapes[0]}: {outcome}", flush=True)
    print(dict(finds.counts + grasps))
    if finds.errors_mm:
        median, most = np.percentile(finds.errors_mm, (50, 95))
        within = np.mean(np.less_equal(finds.errors_mm, 5))
        print(f"centres: median {median:.1f} mm, 95% {most:.1f} mm, {within:.1%} within 5 mm")


if __name__ == "__main__":
    main()
