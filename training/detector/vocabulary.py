"""What the detector's channels mean. `maps.ts` and `symbols.ts` in `src/core/vision` read them in this order."""

FINE_MAPS = ("point", "line", "circle")
FAMILIES = ("text", "perpendicular", "bar", "angle", "parallel", "arrow", "head", "head_len")
TEXT_KINDS = ("point", "len", "degree", "angle", "line", "area", "")
COUNTS = ("", "double", "triple", "quad")
COUNTED_FAMILIES = ("bar", "angle", "parallel")

FINE_STRIDE = 2
STRIDE = 4
VARIANTS = len(TEXT_KINDS) + len(COUNTS) * len(COUNTED_FAMILIES)


def variants_of(family: str) -> slice | None:
    """The channels that tell a family's members apart."""
    if family == "text":
        return slice(0, len(TEXT_KINDS))
    if family not in COUNTED_FAMILIES:
        return None
    start = len(TEXT_KINDS) + len(COUNTS) * COUNTED_FAMILIES.index(family)
    return slice(start, start + len(COUNTS))


def family_and_variant(kind: str) -> tuple[str, int]:
    if kind.startswith("text"):
        return "text", TEXT_KINDS.index(kind.partition("-")[2])
    count, _, family = kind.rpartition(" ")
    return family, COUNTS.index(count) if count in COUNTS else len(COUNTS) - 1
