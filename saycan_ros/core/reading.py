"""What an instruction means in one scene, before a way to do it has been chosen."""

from dataclasses import dataclass

from saycan_ros.core.goal import Goal


@dataclass(frozen=True)
class Way:
    relations: Goal
    uses: tuple[str, ...] = ()
    """What no other chosen way may use too: the thing that it moves, or a place of its own."""


@dataclass(frozen=True)
class Wish:
    """One part of a request. Any of its ways will do, and the most obvious is first."""

    ways: tuple[Way, ...]


@dataclass(frozen=True)
class Reading:
    wishes: tuple[Wish, ...]
    probability: float = 1.0
    provisional: bool = False
    """It only opens what hides the things meant. The instruction is then read again."""

    def __str__(self) -> str:
        def words(wish: Wish) -> str:
            first = ", ".join(wanted.in_words() for wanted in wish.ways[0].relations)
            return f"{first} (or the like)" if wish.ways[1:] else first

        return "; ".join(map(words, self.wishes))


@dataclass(frozen=True)
class Understanding:
    readings: tuple[Reading, ...]
    """Never empty. The likeliest is first."""
    sure: bool = True
    """There is one reading, and it may be acted on without asking."""


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]

    def brief(self) -> "Question":
        """For a person to read: what all the choices share is said once."""
        parts = [choice.split("; ") for choice in self.choices]
        shared = [part for part in parts[0] if all(part in each for each in parts)] if parts else []
        own = tuple("; ".join(part for part in each if part not in shared) for each in parts)
        if not (shared and all(own)):
            return self
        return Question(f"In any case: {'; '.join(shared)}. {self.text}", own)

    def __str__(self) -> str:
        brief = self.brief()
        return " ".join([brief.text, *(f"({n}) {c}" for n, c in enumerate(brief.choices, 1))])


def all_relations(wishes: tuple[Wish, ...]) -> Goal:
    return tuple(wanted for wish in wishes for way in wish.ways for wanted in way.relations)
