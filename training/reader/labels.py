"""Makes up the kinds of text that stand in diagrams."""

import string
from collections.abc import Callable
from random import Random

from reader.alphabet import CIRCLED, FOREIGN, SQUARE_UNIT, UNIT


def whole(random: Random) -> str:
    return str(random.randrange(1, random.choice([10, 10, 20, 100, 100, 200, 400, 2000])))


def number(random: Random) -> str:
    if random.random() < 0.8:
        return whole(random)
    return f"{random.randrange(random.choice([2, 10, 100]))}.{random.randrange(random.choice([10, 10, 100]))}"


def variable(random: Random) -> str:
    return random.choice(random.choice(["x", "xyz", "xyzabcw", string.ascii_lowercase, string.ascii_lowercase]))


def fraction(random: Random) -> str:
    above = random.choice([str(random.randrange(1, 10))] * 5 + [str(random.randrange(10, 40)), variable(random)])
    return f"{{{above}/{random.randrange(2, random.choice([10, 10, 10, 20]))}}}"


def root(random: Random) -> str:
    factor = random.choice(["", whole(random), str(random.randrange(2, 20))])
    return f"{factor}√{random.randrange(2, random.choice([4, 8, 8, 100]))}}}"


def term(random: Random) -> str:
    factor = random.choices(["", str(random.randrange(2, 13)), number(random), fraction(random)], [4, 8, 2, 2])[0]
    return factor + variable(random) + ("^2" if random.random() < 0.08 else "")


def expression(random: Random) -> str:
    terms = random.choices([(term, number), (number, term), (term, term), (term, fraction)], [12, 2, 2, 1])[0]
    text = random.choice("+-").join(part(random) for part in terms)
    return f"{random.randrange(2, 12)}({text})" if random.random() < 0.04 else text


def name(random: Random) -> str:
    return random.choice(string.ascii_uppercase) + random.choices(["", "'", f"_{random.randrange(5)}"], [20, 2, 1])[0]


def length(random: Random) -> str:
    makers: list[Callable[[Random], str]] = [number, root, variable, term, expression, fraction]
    maker = random.choices(makers, [14, 2, 3, 1, 1, 1])[0]
    return maker(random) + (UNIT if maker in (number, root) and random.random() < 0.35 else "")


def caption(random: Random) -> str:
    def letters(count: int) -> str:
        return "".join(random.sample(random.choice(["ABCDEFO", string.ascii_uppercase]), count))

    angle = f"{random.choice(['', '', '', 'm'])}∠{random.choice([letters(1), letters(3), str(random.randrange(1, 5))])}"
    return random.choices(
        [
            f"{letters(2)}={length(random)}",
            f"{angle}={random.randrange(10, 180)}°",
            f"{letters(2)}{random.choice(['=', FOREIGN])}{letters(2)}",
            f"{random.choice('APCSrrdhx')}={number(random)}{random.choice(['', UNIT])}",
            f"{random.choice('AS')}={number(random)}{SQUARE_UNIT}",
        ],
        [8, 4, 1, 2, 1],
    )[0]


def circled(random: Random) -> str:
    return CIRCLED + str(random.randrange(1, random.choice([4, 10, 10, 21])))


def remark(random: Random) -> str:
    """A title or a note, which says nothing of the figure."""
    word = "".join(random.choices("aabcdeeefghiilmnnooprrssttuvwy", k=random.randrange(3, 8)))
    numeral = str(random.randrange(1, 25))
    usual = [f"Figure {numeral}", f"Fig. {numeral}", "not to scale", f"({numeral})", f"({random.choice('abc')})"]
    foreign = [FOREIGN + numeral, FOREIGN + numeral + 2 * FOREIGN, FOREIGN * random.randrange(1, 4), numeral + FOREIGN]
    return random.choice([word, word, word.title(), word.title(), word.upper(), *usual, *foreign])


def oddity(random: Random) -> str:
    thousands = f"{whole(random)},{random.randrange(100, 999)}"
    rare: list[str] = [*"θαβγφ??", f"{whole(random)}π", thousands]
    return random.choice(rare + [number(random) + SQUARE_UNIT] * 3)


MAKERS: list[tuple[float, Callable[[Random], str]]] = [
    (22, name),
    (14, number),
    (8, variable),
    (3, lambda random: random.choice("klmnpqrst")),
    (4, term),
    (10, expression),
    (5, root),
    (
        3,
        lambda random: random.choice(["", str(random.randrange(1, 13))]) + fraction(random) + random.choice(["", UNIT]),
    ),
    (10, lambda random: random.choice([number, number, number, number, variable, root])(random) + UNIT),
    (11, lambda random: random.choice([number, number, variable, term])(random) + "°"),
    (6, lambda random: f"({random.choice([expression, expression, expression, term])(random)})°"),
    (1, lambda random: expression(random) + "°"),
    (5, oddity),
    (6, caption),
    (2, circled),
    (3, remark),
]


def random_label(random: Random) -> str:
    weights, makers = zip(*MAKERS, strict=True)
    label: str = random.choices(makers, weights)[0](random)
    return label
