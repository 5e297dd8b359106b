"""What the reader can write. `src/core/vision/transcription.ts` turns it into LaTeX.

A fraction is `{3/4}`, a root `√12}`, a power `^2`, a subscript `_1`, and any unit of length or area `§`.
"""

import re
import string

BLANK = " "
UNIT = "§"
ALPHABET = BLANK + string.digits + string.ascii_letters + "+-.,=()°'^_√{/}πθαβ" + UNIT


def encode(label: str) -> list[int]:
    return [ALPHABET.index(sign) for sign in label]


def from_latex(latex: str) -> str | None:
    label = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"{\1/\2}", latex.replace(" ", ""))
    label = re.sub(r"\^\{(\d)\}", r"^\1", label).replace("\\sqrt{", "√").replace("\\pi", "π")
    return label if label and set(label) <= set(ALPHABET) else None
