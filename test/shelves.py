"""Small libraries of learned skills, for tests."""

import textwrap

from saycan_ros.learning.skill_file import Header, LearnedSkill

GATHER = "for block in blocks():\n    put_in(block, container)"


def skill(name="gather", body=GATHER, calls=(), **changes):
    header = {
        "task": "put all the blocks in the {container}",
        "goal": "all blocks is in {container}",
    }
    header |= {"format": 1, "calls": calls, "tried": 8, "passed": 8, **changes}
    code = f"def {name}(container: Container) -> None:\n{textwrap.indent(body, '    ')}"
    return LearnedSkill(
        name, "Gathers blocks.", Header(**header), (("container", "Container"),), code
    )


def filled(folder, *skills):
    folder.mkdir(exist_ok=True)
    for each in skills or [skill()]:
        (folder / f"{each.name}.py").write_text(each.text())
    return folder
