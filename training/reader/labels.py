"""Makes up the kinds of text that stand in diagrams."""

import string
from collections.abc import Callable
from random import Random

from reader.alphabet import UNIT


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


def oddity(random: Random) -> str:
    word = random.choice(string.ascii_letters) + "".join(
        random.choices(string.ascii_lowercase, k=random.randrange(2, 6))
    )
    given = f"{random.choice(['A', 'P', 'C', variable(random)])}={number(random)}{random.choice(['', UNIT])}"
    return random.choice(
        [word, given, given, random.choice("θαβ"), f"{whole(random)}π", f"{whole(random)},{random.randrange(100, 999)}"]
    )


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
    (3, oddity),
]


def random_label(random: Random) -> str:
    weights, makers = zip(*MAKERS, strict=True)
    label: str = random.choices(makers, weights)[0](random)
    return label
