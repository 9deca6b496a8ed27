"""A decision as a bar chart of Say, Can and their product."""

import textwrap
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from saycan_ros.core.decision import Option
from saycan_ros.core.goal import describe
from saycan_ros.core.record import Record
from saycan_ros.review import summary

SIZE, MARGIN, ROW, RIVALS = (440, 400), 14, 62, 3
PAPER, INK, FAINT, TRACK = "#ffffff", "#1b1f24", "#667080", "#e9edf2"
BARS = {"Say": "#2b6cb0", "Can": "#dd8a16", "Say x Can": "#2f855a"}

_font = cache(ImageFont.load_default)


def _write(
    pen: ImageDraw.ImageDraw, top: float, text: str, size: int, color: str, lines: int = 1
) -> float:
    """Gives the height at which the next text may start."""
    columns = round((SIZE[0] - 2 * MARGIN) / size / 0.5)
    for line in textwrap.wrap(text, columns, max_lines=lines, placeholder="..."):
        pen.text((MARGIN, top), line, color, _font(size))
        top += 1.3 * size
    return top


def _bars(pen: ImageDraw.ImageDraw, top: float, option: Option) -> None:
    values = (option.say.probability, option.can.probability, option.product)
    width = (SIZE[0] - 2 * MARGIN) / len(BARS)
    for index, (name, text) in enumerate(zip(BARS, summary.scores(option), strict=True)):
        left = MARGIN + index * width
        pen.rectangle((left, top, left + width - 10, top + 8), TRACK)
        if length := round(values[index] * (width - 10)):
            pen.rectangle((left, top, left + length, top + 8), BARS[name])
        pen.text((left, top + 10), f"{name} {text}", FAINT, _font(12))


def draw_chart(record: Record | None) -> Image.Image:
    image = Image.new("RGB", SIZE, PAPER)
    pen = ImageDraw.Draw(image)
    if record is None:
        _write(pen, MARGIN, "No decision yet", 18, FAINT)
        return image
    top = _write(pen, MARGIN, f'"{record.situation.instruction}"', 19, INK, 2)
    decision, result = record.decision, record.result
    if goal := (decision.situation if decision else record.situation).goal:
        top = _write(pen, top + 2, f"goal: {describe(goal)}", 14, FAINT, 2)
    top += 14
    if result:
        for line in summary.task_lines(record)[1:-1]:
            top = _write(pen, top, line, 15, INK) + 4
        top = _write(pen, top + 10, result.outcome, 22, INK)
        _write(pen, top, result.reason, 14, FAINT, 5)
    elif decision and not decision.chosen:
        _write(pen, top, decision.reason, 15, INK, 8)
    elif decision:
        for rank, option in enumerate(summary.leading(decision, RIVALS)):
            title = (
                option.step.text if rank else f"> step {len(record.steps) + 1}: {option.step.text}"
            )
            _bars(pen, _write(pen, top + rank * ROW, title, 15, FAINT if rank else INK) + 3, option)
    return image
