"""A grammar as a LaTeX document."""

import unicodedata
from collections.abc import Iterator

from bufia_asp.grammar.grammar import Grammar

_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
    | {"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", "-": r"\mbox{-}"}
    | {",": r",\allowbreak{}", "]": r"]\allowbreak{}"}
    | dict.fromkeys(map(chr, [*range(32), *range(127, 160)]), "?")
)
_GREEK = {"α": r"$\alpha$", "β": r"$\beta$", "γ": r"$\gamma$", "δ": r"$\delta$"}
_PREAMBLE = r"""% For IPA letters use XeLaTeX or LuaLaTeX: pdfLaTeX prints their numbers.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,iftex,longtable}
\ifPDFTeX
  \usepackage[T1]{fontenc}
DECLARATIONS\else
  \usepackage{fontspec}
  \IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}}{%
    \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{}}
\fi
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1\linewidth}}
\begin{document}
"""


def latex(grammar: Grammar) -> str:
    body = "\n".join(_tables(grammar))
    foreign = sorted({c for c in body if c > "ÿ" or unicodedata.category(c) == "Cf"})
    declared = "".join(
        f"  \\DeclareUnicodeCharacter{{{ord(c):04X}}}{{{_GREEK.get(c, f'(U+{ord(c):04X})')}}}\n"
        for c in foreign
    )
    return _PREAMBLE.replace("DECLARATIONS", declared) + body + "\n\\end{document}\n"


def _tables(grammar: Grammar) -> Iterator[str]:
    records = list(grammar.records())
    weighed = any(record["weight"] is not None or record["soft"] for record in records)
    for tier in grammar.tiers:
        segments = " ".join(grammar.table.spell(grammar.mask(tier) & ~1))
        title = f"Tier {tier.name}: {segments}" if tier.name else "The word"
        yield rf"\subsection*{{{title.translate(_ESCAPES)}}}"
        yield r"\begin{longtable}{rL{.38}L{.38}" + "r" * weighed + "}"
        yield " & Factor & Classes" + " & Weight" * weighed + r" \\ \hline \endhead"
        for number, record in enumerate((r for r in records if r["tier"] == tier.name), 1):
            name = f"{record['name']}: " * bool(record["name"])
            weight = 1 if record["weight"] is None else record["weight"]
            cells = [str(number), name + record["constraint"], record["classes"]]
            cells += ["soft, " * record["soft"] + f"{weight:g}"] * weighed
            yield " & ".join(cell.translate(_ESCAPES) for cell in cells) + r" \\"
        yield r"\end{longtable}"
