"""What source text defines, and how two versions of it differ. Fragments are welcome."""

from sayso.parsing.syntax.comments import only_cosmetic, without_comments
from sayso.parsing.syntax.comparing import compare, definitions
from sayso.parsing.syntax.outline import Definition, Difference

__all__ = [
    "Definition",
    "Difference",
    "compare",
    "definitions",
    "only_cosmetic",
    "without_comments",
]
