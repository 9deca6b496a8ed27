"""Pictures of a value model: whether its chances are true, and what it prefers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon

from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills
from saycan_ros.value import scores
from saycan_ros.value.learned import Chances

CELLS, MARGIN_M = 28, 0.06


def draw_reliability(
    can: Sequence[float],
    ok: Sequence[bool],
    by_skill: Mapping[str, Mapping[str, float]],
    path: Path,
) -> None:
    figure = Figure(figsize=(10, 4.4), layout="constrained")
    left, right = figure.subplots(1, 2)
    said, true, counts = zip(*scores.reliability(can, ok), strict=True)
    left.plot((0, 1), (0, 1), ":", color="gray")
    left.plot(said, true, "o-")
    for x, y, count in zip(said, true, counts, strict=True):
        left.annotate(str(count), (x, y), xytext=(-4, 7), textcoords="offset points", fontsize=8)
    left.set(xlabel="Can", ylabel="share that worked", title="Reliability, with trials in each bin")
    rows, results = np.arange(len(by_skill)), by_skill.values()
    right.barh(rows - 0.2, [1 - result["failed"] for result in results], 0.4, label="worked")
    right.barh(rows + 0.2, [result["mean_can"] for result in results], 0.4, label="mean Can")
    names = [f"{skill} ({result['trials']})" for skill, result in by_skill.items()]
    right.set_yticks(rows, names, parse_math=False)
    right.set(xlim=(0, 1), title="By skill")
    figure.legend(loc="outside lower right", ncols=2)
    figure.savefig(path, dpi=110)


def draw_maps(chances: Chances, scenes: Sequence[Scene], skills: Skills, path: Path) -> None:
    """Each scene as the camera saw it, and from above. The hard checks are left out."""
    figure = Figure(figsize=(11, 4 * len(scenes)), layout="constrained")
    for scene, (seen, above) in zip(
        scenes, figure.subplots(len(scenes), 2, squeeze=False), strict=True
    ):
        assert scene.snapshot is not None
        seen.imshow(scene.snapshot.color())
        seen.set_axis_off()
        _draw_map(above, chances, scene, skills)
    figure.savefig(path, dpi=100)


def _draw_map(axes: Axes, chances: Chances, scene: Scene, skills: Skills) -> None:
    boxes = {thing.name: thing.box for thing in scene.things if thing.box}
    loose = [thing.name for thing in scene.things if thing.box and thing.shape != "drawer"]
    picks = chances.of(scene, [skills["pick"].step(name) for name in loose])
    chance = {name: score.probability for name, score in zip(loose, picks, strict=True)}
    item, anchor = (
        min(loose, key=lambda name: (boxes[name].size[0] > 0.07, -chance[name])),
        scene.zones[0],
    )
    places = np.array([*(b.center[:2] for b in boxes.values()), *(z.center for z in scene.zones)])
    xs, ys = np.linspace(places.min(axis=0) - MARGIN_M, places.max(axis=0) + MARGIN_M, CELLS).T
    offsets = [
        (x - anchor.center[0], y - anchor.center[1]) for x in xs.tolist() for y in ys.tolist()
    ]
    puts = chances.of(scene, [skills["put_by"].step(item, anchor.name, offset=o) for o in offsets])
    cells = np.reshape([score.probability for score in puts], (CELLS, CELLS))
    mesh = axes.pcolormesh(ys, xs, cells, vmin=min(cells.min(), 0.8), vmax=1.0)
    axes.figure.colorbar(mesh, label=f"Can of putting the {item} there")
    for name, box in sorted(boxes.items(), key=lambda pair: pair[1].top):
        outline = (
            Circle(box.center[1::-1], box.size[0] / 2)
            if scene.thing(name).kind.round
            else Polygon(box.corners()[[0, 2, 6, 4], 1::-1])
        )
        axes.add_patch(outline).set(facecolor="white", edgecolor="black")
        if name in chance and not scene.resting_on(name):
            axes.text(*box.center[1::-1], f"{chance[name]:.2f}", ha="center", va="center", size=7)
    axes.set(
        xlabel="y, m", ylabel="x, m", aspect="equal", title="On each thing: Can of picking it up"
    )
    axes.invert_yaxis()
