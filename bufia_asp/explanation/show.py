"""The structure that a model builds for a word, as text and as a drawing."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import FilePath, suffix
from bufia_asp.drawing.layout import layout, plain_edges
from bufia_asp.drawing.svg import Drawing, caption, graph, node_names, page, stacked
from bufia_asp.drawing.text_trees import tree_lines
from bufia_asp.factors.bundles import ANY
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import Edge, Nodes, Shape, induced, string
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.notation.document import Document
from bufia_asp.readers.inputs import FeaturesLike, as_table, one_word
from bufia_asp.readers.phrases import require_no_phrase
from bufia_asp.readers.transcription import Transcription
from bufia_asp.readers.unknown import require_known
from bufia_asp.representations.corpora import symbols_of
from bufia_asp.representations.registry import MODELS, as_model
from bufia_asp.settings import Settings

if TYPE_CHECKING:
    from bufia_asp.grammar.compiled import CompiledGrammar
    from bufia_asp.grammar.loading import GrammarLike

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LISTED = 20
_LINE = 96
# A table has only the features that its segments need, and one word has too few for most models.
_USUAL_SEGMENTS = "p t k b d s z h m n l r w j i e a o u"


class Match(NamedTuple):
    """Where a word contains a constraint. One that it violates by a lack has no nodes."""

    constraint: str
    nodes: Nodes
    edges: tuple[Edge, ...]


@dataclass(frozen=True, repr=False)
class Shown:
    """A word's structure. `str()` gives it as text, and `svg` as a drawing."""

    word: str
    skeleton: Shape
    names: Sequence[str]
    """Each node's symbol or label."""
    accepted: bool | None = None
    """None if there was only a model, and no grammar."""
    matches: Sequence[Match] = ()
    tiers: Sequence[tuple[str, Nodes]] = ()
    """The nodes on each named tier."""
    syllables: str | None = None
    """If the grammar has any. A cluster that has no parse stands in « »."""

    def __str__(self) -> str:
        return "\n".join([self._heading, "", *self.diagram(), *self._match_lines()])

    __repr__ = __str__

    def _repr_svg_(self) -> str:
        return str(self.svg)

    @property
    def svg(self) -> Drawing:
        edges = {edge for match in self.matches for edge in match.edges}
        figures = [caption(self._heading), graph(self.skeleton, self.names, self._marked, edges)]
        if self.syllables:
            figures.append(caption(f"syllables: {self.syllables}"))
        violated = dict.fromkeys(match.constraint for match in self.matches)
        figures += [caption(constraint) for constraint in list(violated)[:_LISTED]]
        return page(stacked(figures, 10), self._heading)

    def to_dict(self) -> dict[str, Any]:
        """Nodes count from 1, as in the text."""
        return {
            "word": self.word,
            "accepted": self.accepted,
            "nodes": list(self.names),
            "edges": [[a + 1, relation, b + 1] for relation, a, b in self.skeleton.edges],
            "tiers": {name: [node + 1 for node in nodes] for name, nodes in self.tiers},
            "syllables": self.syllables,
            "matches": [
                {"constraint": match.constraint, "nodes": [node + 1 for node in match.nodes]}
                for match in self.matches
            ],
        }

    def diagram(self) -> list[str]:
        """The nodes in rows, those of a match in « », and below them the relations and tiers."""
        marked = self._marked
        texts = [
            f"«{self._node(node)}»" if node in marked else self._node(node)
            for node in range(self.skeleton.width)
        ]
        if not texts:
            return ["  (no nodes)"]
        lines = [f"  {line}" for line in tree_lines(self.skeleton, texts)]
        lines.append("")
        edges = plain_edges(self.skeleton)
        for relation in sorted({relation for relation, _, _ in edges}):
            pairs = [(source, target) for name, source, target in edges if name == relation]
            paths = (" → ".join(map(self._node, path)) for path in _paths(pairs))
            lines += _wrapped(f"  {relation}:", paths)
        for name, nodes in self.tiers:
            lines.append(f"  tier {name}: {' '.join(map(self._node, nodes))}")
        if self.syllables:
            lines.append(f"  syllables: {self.syllables}")
        return lines

    @property
    def _heading(self) -> str:
        if self.accepted is None:
            return self.word
        return f"{self.word}: {'accepted' if self.accepted else 'rejected'}"

    @property
    def _marked(self) -> list[int]:
        return sorted({node for match in self.matches for node in match.nodes})

    def _node(self, node: int) -> str:
        return self.names[node] + str(node + 1).translate(_SUBSCRIPTS)

    def _match_lines(self) -> Iterator[str]:
        if self.matches:
            yield ""
        for constraint, nodes, _ in self.matches[:_LISTED]:
            where = f"at {' '.join(map(self._node, nodes))}" if nodes else "is not met"
            yield f"{constraint} {where}"
        if len(self.matches) > _LISTED:
            yield f"and {len(self.matches) - _LISTED:,} more"


def show(
    source: "GrammarLike",
    word: str | Sequence[str],
    constraint: str | int | None = None,
    *,
    features: "FeaturesLike | None" = None,
    ipa: bool = False,
    boundaries: bool = True,
) -> Shown:
    """A word under a grammar, or under a model: the name of a built-in one, or a `.lp` file.

    The matches of the grammar's constraints are marked, or those of just the one that is named.
    """
    words = one_word(word)
    if not isinstance(source, str | os.PathLike) or not is_model(source):
        from bufia_asp.grammar.loading import as_grammar, load

        if ipa:
            raise BufiaError("a grammar says itself how its words are read; leave out --ipa")
        grammar = load(source, features) if isinstance(source, str | os.PathLike) else source
        return _under_grammar(as_grammar(grammar), words, constraint)
    if constraint is not None:
        raise BufiaError("a model has no constraints; give a grammar in its place")
    model = as_model(source, {})
    transcription = model.reading(Transcription(ipa=ipa))
    table = FeatureTable.of(()) if features is None else as_table(features, words)
    if ipa and features is None:
        from bufia_asp.readers.ipa_table import table_for

        symbols = model.bare(symbols_of(words, model, transcription, ask=False))
        table = table_for(Words([*symbols.spellings, _USUAL_SEGMENTS], words.source, spaced=True))
    settings = model.suited(Settings(boundaries=boundaries))
    document = Document(table, (), settings, model, transcription, open=not table.segments)
    shown, _ = _structure(document, require_known(require_no_phrase(document.read(words))))
    return shown


def is_model(source: FilePath) -> bool:
    """A bare name that is no file is taken for a misspelt model."""
    if source in MODELS or suffix(source) == ".lp":
        return True
    return str(source).isalpha() and not Path(source).exists()


def _structure(document: Document, corpus: Corpus) -> tuple[Shown, dict[int, int]]:
    """The word with its nodes numbered row by row, and the new number of each node."""
    skeleton, code = document.model.structure(corpus, 0, document.settings)
    names = node_names(skeleton, (corpus.table.symbols[ord(symbol)] for symbol in code))
    order: list[int] = []
    if names:
        rows, _, _, main, _ = layout(skeleton, list(map(len, names)), 2)
        order = [node for row in [rows[main], *rows[:main], *rows[main + 1 :]] for node in row]
    shown = Shown(corpus.words.typed[0], induced(skeleton, order), [names[n] for n in order])
    # The index counts a string's boundary even where the grammar has none.
    unused = (len(corpus.codes[0]) - len(code)) // 2
    return shown, {old + unused: new for new, old in enumerate(order)}


def _under_grammar(grammar: "CompiledGrammar", words: Words, wanted: str | int | None) -> Shown:
    from bufia_asp.grammar.loading import find_constraint
    from bufia_asp.grammar.syllabifying import spelled_syllables
    from bufia_asp.index.violations import all_violations, locate

    corpus = require_known(require_no_phrase(grammar.read(words)))
    grammar = grammar.over(corpus.table).negative
    shown, number_of = _structure(grammar, corpus)
    violated = sorted(set(all_violations(corpus, grammar.bans).constraints.tolist()))
    accepted = not set(violated).intersection(grammar.hard)
    marked = violated if wanted is None else [find_constraint(grammar, wanted)]
    edges = set(shown.skeleton.edges)
    matches: dict[tuple[int, frozenset[int]], Match] = {}
    for ban in grammar.bans:
        if ban.constraint not in marked:
            continue
        label = grammar.labels[ban.constraint]
        if ban.required and ban.constraint in violated:
            matches[ban.constraint, frozenset()] = Match(label, (), ())
        for places in locate(corpus, 0, ban):
            nodes = tuple(number_of[node] for node in places)
            lines = ((relation, nodes[a], nodes[b]) for relation, a, b in ban.shape.edges)
            match = Match(label, ban.nodes(nodes), tuple(line for line in lines if line in edges))
            matches.setdefault((ban.constraint, frozenset(match.nodes)), match)
    tiers = [(name, tuple(number_of[p] for p in on)) for name, on in _tiers(grammar, corpus)]
    syllables = next(iter(spelled_syllables(grammar, corpus)), None)
    found = [*matches.values()]
    return replace(shown, accepted=accepted, matches=found, tiers=tiers, syllables=syllables)


def _tiers(grammar: "CompiledGrammar", corpus: Corpus) -> Iterator[tuple[str, list[int]]]:
    """The places of the word that are on each named tier: those that `[]` matches there."""
    from bufia_asp.index.violations import locate

    anything = Factor(string(1), (ANY,))
    for tier in grammar.tiers:
        if tier.name:
            bans = grammar.bans_of(tier, [anything])
            yield tier.name, [place for ban in bans for (place,) in locate(corpus, 0, ban)]


def _wrapped(heading: str, items: Iterable[str]) -> list[str]:
    """The heading and a list, on lines that break only between items."""
    lines = [heading]
    for item in items:
        if lines[-1] != heading and len(lines[-1]) + len(item) > _LINE:
            lines.append(" " * len(heading))
        lines[-1] += f" {item},"
    return [*lines[:-1], lines[-1].removesuffix(",")]


def _paths(pairs: Sequence[tuple[int, int]]) -> list[list[int]]:
    """Edges, joined end to end where they can be."""
    leaving: dict[int, list[int]] = {}
    for source, target in pairs:
        leaving.setdefault(source, []).append(target)
    targets = {target for _, target in pairs}
    paths = []
    for start in sorted(leaving, key=lambda node: (node in targets, node)):
        while leaving[start]:
            path = [start, leaving[start].pop(0)]
            while len(leaving.get(path[-1], ())) == 1:
                path.append(leaving[path[-1]].pop())
            paths.append(path)
    return paths
