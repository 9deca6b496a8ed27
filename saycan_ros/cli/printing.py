"""What a task looks like in the terminal, and as JSON."""

import json
from typing import Any

from saycan_ros.cli.terminal import answer_to, show
from saycan_ros.core.decision import CAUTIOUS, Decision, Option, TaskResult
from saycan_ros.core.goal import Goal, describe
from saycan_ros.core.reading import Question
from saycan_ros.core.skill import DONE
from saycan_ros.review import summary

RIVALS = 3


class Report:
    """An Observer that prints."""

    def __init__(self, as_json: bool) -> None:
        self._as_json, self._shown, self._cautious = as_json, 0, False

    def say(self, text: str = "") -> None:
        show(text, self._as_json)

    def ask(self, question: Question) -> int | None:
        question = question.brief()
        answers = {str(number): number - 1 for number in range(1, len(question.choices) + 1)}
        self.say(question.text)
        for number, choice in zip(answers, question.choices, strict=True):
            self.say(f"  {number}  {choice}")
        if len(answers) == 1:
            answers |= {"y": 0, "yes": 0}
        while (answer := answer_to("number, or Enter for none: ")) not in (*answers, "", "n", "no"):
            self.say(f"{answer!r} is not one of the choices")
        return answers.get(answer)

    def goal_stated(self, goal: Goal) -> None:
        self.say(f"goal: {describe(goal)}")

    def decided(self, decision: Decision) -> None:
        history, chosen = decision.situation.history, decision.chosen
        for attempt in history[self._shown :]:
            if not attempt.ok:
                self.say(f"  that did not work: {attempt.reason}")
        self._shown = len(history)
        if chosen is None:
            return
        if chosen.can.cautious and not self._cautious:
            self._cautious = True
            self.say(CAUTIOUS)
        if decision.situation.following:
            self.say(
                f"  {len(history) + 1}. {chosen.step.text}  (Can {chosen.can.probability:.2f})"
            )
            return
        rows = summary.leading(decision, 1 if chosen.step == DONE else RIVALS)
        width = max(len(row.step.text) for row in rows)
        self.say(
            f"\n{f'step {len(history) + 1}':<{width + 2}} {'Say':>7} {'Can':>6} {'Say x Can':>10}"
        )
        for row in rows:
            self.say(self._row(row, ">" if row is chosen else " ", width))

    @staticmethod
    def _row(option: Option, mark: str, width: int) -> str:
        numbers = "{:>7} {:>6} {:>10}".format(*summary.scores(option))
        remark = option.excluded or option.can.reason
        return f"{mark} {option.step.text:<{width}} {numbers}  {remark}".rstrip()

    def finish(self, result: TaskResult, **extra: Any) -> None:
        self.say(f"\n{result.outcome}: {result.reason}")
        if self._as_json:
            steps = [
                {"text": attempt.step.text, "skill": attempt.step.skill, "args": attempt.step.args,
                 "say": attempt.say, "can": attempt.can, "ok": attempt.ok,
                 "reason": attempt.reason, "waited_s": attempt.waited_s,
                 "part_of": attempt.part_of}
                for attempt in result.steps
            ]  # fmt: skip
            goal = [str(wanted) for wanted in result.goal]
            head = {
                "outcome": result.outcome,
                "reason": result.reason,
                "goal": goal,
                "steps": steps,
                "cautious": self._cautious,
            }
            print(json.dumps(head | extra, indent=2))
