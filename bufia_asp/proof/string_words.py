"""What the checker does in its own way where words are strings. graph_words.py is its twin."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import comb

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import SUCCESSOR, Shape, chain, links, string
from bufia_asp.factors.words import Corpus
from bufia_asp.notation.document import Document
from bufia_asp.notation.tiers import Tier
from bufia_asp.proof.grammar_facts import Facts
from bufia_asp.proof.queries import Parts, WindowQuery
from bufia_asp.proof.word_facts import Cost, Word, batches, symbols_in_a_number
from bufia_asp.representations.model import Space

# Below so many factors of a wide shape, it is quicker to look for each than to list the windows.
_FEW = 20
_NARROW = 3


class StringWords:
    scanning = "scanning"
    forms = "string_forms"
    locating, located = "string_places", "place/4"
    shown_with_windows: tuple[str, ...] = ()
    generalizes_witnesses = True
    """Whether a second search finds a most general missing factor, once any is found."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    def facts(self, boundaries: bool) -> Facts:
        return Facts(self.corpus.table, boundaries)

    def space(self, document: Document, known: Space | None, *, searching: bool) -> Space | None:
        """The model's shapes, if a claim needs them."""
        return document.model.space(self.corpus, document.settings) if searching else None

    # Reading the words

    def batches(self, some: Iterable[Word], cost: Cost) -> Iterator[list[Word]]:
        listed = list(some)
        return batches(listed, [len(code) for _, code in listed], cost)

    def structure_facts(self, batch: Sequence[Word]) -> Iterable[str]:
        return ()

    def window_encodings(self, queries: Sequence[WindowQuery]) -> list[str]:
        return sorted({query.encoding for query in queries})

    def in_pieces(self, queries: Sequence[WindowQuery]) -> bool:
        """Whether these windows can be cut from the packed words, without unpacking them."""
        most = symbols_in_a_number(self.corpus.table)
        return set(queries) <= {WindowQuery(Tier(), string(width)) for width in range(1, most + 1)}

    def window_cost(self, queries: Sequence[WindowQuery], length: int, *, counting: bool) -> int:
        """About how many atoms it takes to list the windows of a word."""
        symbols = len(self.corpus.table.symbols)
        tiers = len({query.tier for query in queries})
        # A sum holds an element for each position, which takes more room than an atom.
        cost = length * tiers * (3 if counting else 1) + length // 2
        for query in queries:
            width = query.shape.width
            if query.encoding == "precedence":
                beginnings = min(comb(length, width - 1), symbols ** (width - 1))
                cost += beginnings * (length if counting else 3)
            elif width > _NARROW:
                cost += length
        return cost

    def most_occurrences(self, queries: Sequence[WindowQuery], batch: Sequence[Word]) -> int:
        """A bound on how often one shape occurs in these words."""
        widths = {r.shape.width for r in queries if r.encoding == "precedence"} | {1}
        return max(sum(comb(len(code), width) for _, code in batch) for width in widths)

    # Finding factors

    def windowed(self, shapes: Counter[Shape], searched: Sequence[Shape]) -> set[Shape]:
        """The shapes whose factors are looked for in windows. Others are scanned for in words."""
        chosen = set()
        for shape, count in shapes.items():
            relations = set(links(shape) or ())
            narrow = relations <= {SUCCESSOR} and shape.width <= _NARROW
            if len(relations) <= 1 and (narrow or count > _FEW or shape in searched):
                chosen.add(shape)
        return chosen

    def positions(self, factor: Factor, located: Sequence[int]) -> tuple[int, ...]:
        """Where a match lies, for a witness."""
        return tuple(node for slot, node in enumerate(located) if slot not in factor.fillers)

    def violable(self, document: Document, space: Space | None) -> set[int]:
        """The numbers of the constraints that some word could contain."""
        found = set()
        for number, (tier, constraint) in enumerate(document.entries):
            kept = document.mask(tier)
            for factor in constraint.factor.instances(document.table):
                classes = [document.table.extension(bundle) & kept for bundle in factor.bundles]
                if all(classes) and BOUNDARY_BIT not in classes[1:-1]:
                    found.add(number)
        return found

    # Minimality. subfactors.lp knows the parts of a string by itself.

    def sparser_among(self, space: Space | None) -> Sequence[Shape]:
        """The shapes among which a factor's subfactors with fewer edges are sought."""
        return ()

    def smaller_shapes(self, parts: Parts) -> list[Shape]:
        return [chain(*(links(shape) or ())[1:]) for shape in parts]

    def part_facts(self, parts: Parts, facts: Facts) -> Iterable[str]:
        return ()

    # Completeness

    def search_order(self, space: Space) -> Sequence[Shape]:
        return space.shapes

    def space_facts(self, document: Document, space: Space, facts: Facts) -> Iterator[str]:
        """Which shapes and forms the search for a missing constraint considers."""
        yield f"widest({document.settings.k}). relation({document.model.relation})."
