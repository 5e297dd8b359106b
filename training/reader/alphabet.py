"""What the reader can write. `src/core/vision/transcription.ts` turns it into LaTeX.

A fraction is `{3/4}`, a root `√12}`, a power `^2`, a subscript `_1`, any unit of length `§` and one of area `¤`.
`○1` is a circled numeral, `字` any sign that the alphabet lacks, and `↻` a whole text that is not upright.
"""

import re
import string

BLANK = " "
UNIT = "§"
SQUARE_UNIT = "¤"
CIRCLED = "○"
FOREIGN = "字"
TURNED = "↻"
SIGNS = "+-.,=()°'^_√{/}πθαβ" + UNIT + "γφ?∠" + SQUARE_UNIT + CIRCLED + FOREIGN + TURNED
ALPHABET = BLANK + string.digits + string.ascii_letters + SIGNS


def encode(label: str) -> list[int]:
    return [ALPHABET.index(sign) for sign in label]


def from_latex(latex: str) -> str | None:
    label = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"{\1/\2}", latex.replace(" ", ""))
    label = re.sub(r"\^\{(\d)\}", r"^\1", label).replace("\\sqrt{", "√").replace("\\pi", "π")
    return label if label and set(label) <= set(ALPHABET) else None
