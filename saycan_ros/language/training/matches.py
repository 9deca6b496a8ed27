"""Examples of whether a thing is what a phrase asks for, with near misses as the negatives."""

import random
from collections.abc import Sequence

from saycan_ros.language.training.lexicon import Kind, Lexicon, Names, bare, mistyped, plural

Labels = tuple[str, list[tuple[str, bool]]]
"""A phrase, and names that it does or does not fit."""


def draw(lexicon: Lexicon, rng: random.Random) -> Labels:
    (maker,) = rng.choices((_by_kind, _by_name, _by_shade, _by_adjective), (9, 8, 3, 1))
    phrase, labels = maker(lexicon, rng)
    if rng.random() < 0.04 and len(phrase) > 5:
        phrase = mistyped(phrase, rng)
    return phrase, list(dict(labels).items())


def _some(rng: random.Random, things: Sequence[Names], count: int) -> list[Names]:
    return rng.sample(things, min(count, len(things)))


def _inflected(name: str, rng: random.Random) -> str:
    return plural(name) if rng.random() < 0.35 else bare(name)


def _found(thing: Names, lexicon: Lexicon, rng: random.Random) -> str:
    """As the scene would call it."""
    shape = thing in lexicon.shapes
    name = bare(thing[0] if shape or rng.random() < 0.6 else rng.choice(thing))
    colored = rng.random() < (0.4 if shape else 0.15)
    return f"{rng.choice(list(lexicon.colors))} {name}" if colored else name


def _by_kind(lexicon: Lexicon, rng: random.Random) -> Labels:
    kind: Kind = rng.choice([*lexicon.kinds, *lexicon.kinds, *lexicon.traits])
    if kind.purposes and (not kind.called or rng.random() < 0.4):
        phrase, word = f"something {rng.choice(kind.purposes)}", ""
    else:
        phrase, word = _inflected(rng.choice(kind.called), rng), bare(kind.called[0])
    related = rng.choice(lexicon.kinds).things
    others = [
        *_some(rng, kind.neighbours or related, 2), *_some(rng, lexicon.things, 1),
        rng.choice([*lexicon.shapes * 6, *lexicon.holders]),
    ]  # fmt: skip
    labels = [
        (_found(t, lexicon, rng), t in kind.things) for t in _some(rng, kind.things, 3) + others
    ]
    if word and kind in lexicon.kinds and rng.random() < 0.25:
        labels.append(
            (rng.choice((f"{word} {rng.choice(('box', 'tray', 'bowl'))}", "orange block")), False)
        )
    return phrase, labels


def _by_name(lexicon: Lexicon, rng: random.Random) -> Labels:
    narrowest = [kind.things for kind in lexicon.kinds if 1 < len(kind.things) < 20]
    fixed = [lexicon.shapes[:4]] * 12 + [lexicon.holders, lexicon.surfaces, lexicon.places] * 2
    family = rng.choice(narrowest + fixed + [lexicon.own] * 20 * bool(lexicon.own))
    thing = rng.choices(family, [len(names) ** 3 for names in family])[0]
    name = rng.choice(thing[1:] if thing in lexicon.shapes else thing)
    others = [*_some(rng, family, 3), rng.choice([*lexicon.shapes * 50, *lexicon.things])]
    labels = [(_found(other, lexicon, rng), name in other) for other in others if other != thing]
    labels += [(_found((same,), lexicon, rng), True) for same in thing[:3] if same != name][
        : 1 if thing in lexicon.shapes else 2
    ]
    if family in narrowest and rng.random() < 0.3:
        labels.append((f"{bare(name)} {rng.choice(('holder', 'box', 'tray', 'rack'))}", False))
    return _inflected(name, rng), labels


def _by_shade(lexicon: Lexicon, rng: random.Random) -> Labels:
    color, *wrong = rng.sample(list(lexicon.colors), 3)
    thing, other = rng.sample([*lexicon.shapes[:4], rng.choice(lexicon.things)], 2)
    noun = rng.choice((thing[0], thing[0], rng.choice(thing), "thing"))
    if rng.random() < 0.15:
        hue, members = rng.choice(list(lexicon.hues.items()))
        some = (*wrong, *rng.sample(members, 2))
        return f"{hue} {plural(thing[0])}", [(f"{c} {bare(thing[0])}", c in members) for c in some]
    labels = [(f"{each} {bare(thing[0])}", each == color) for each in (color, *wrong)]
    labels.append((f"{color} {bare(other[0])}", noun == "thing"))
    return f"{rng.choice(lexicon.colors[color])} {_inflected(noun, rng)}", labels


def _by_adjective(lexicon: Lexicon, rng: random.Random) -> Labels:
    thing, other = (rng.choice([*lexicon.shapes * 60, *lexicon.things]) for _ in range(2))
    harmless, name = rng.random() < 0.5, bare(thing[0])
    word, rival = rng.sample(lexicon.lists["harmless" if harmless else "adjectives"], 2)
    labels = [(_found(other, lexicon, rng), False), (_found(thing[:1], lexicon, rng), harmless)]
    opposite = {"small": "large", "big": "small", "large": "small", "little": "big"}.get(word)
    if opposite or not harmless:
        labels += [(f"{opposite or rival} {name}", False), (f"{word} {name}", True)]
    return f"{word} {_inflected(rng.choice(thing), rng)}", labels[other == thing :]
