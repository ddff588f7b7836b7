"""The sentences for a sequence of classes, and for two that mirror each other."""

from dataclasses import dataclass
from itertools import groupby

from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.names import standard_literals, standard_name, vowels_and_consonants
from bufia_asp.notation.tiers import Constraint
from bufia_asp.wording.naming import natural_bundle
from bufia_asp.wording.nouns import Noun, noun
from bufia_asp.wording.patterns import Classes, mirror
from bufia_asp.wording.terminology import PROPERTIES

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}
# What it costs a reader to be told what is allowed, in place of what is banned.
_FOR_ONLY = 0.5
_HARMONIC = ("back", "front", "round", "high", "tense", "atr", "nasal")
_THIRD_PERSON = {"have": "has", "begin": "begins", "end": "ends", "consist": "consists"}


@dataclass(frozen=True)
class Speaker:
    table: FeatureTable
    tier: int
    constraint: Constraint
    anywhere_later: bool
    contexts: bool
    """Whether some segments are on the tier only beside certain others."""

    @property
    def segments(self) -> int:
        return self.tier & ~BOUNDARY_BIT

    @property
    def projected(self) -> bool:
        """Whether the tier leaves some segments out."""
        return self.tier | BOUNDARY_BIT != self.table.everything

    def sentence(self, classes: Classes) -> str:
        classes = self._essential(classes)
        begins = classes[0] == BOUNDARY_BIT
        ends = len(classes) > 1 and classes[-1] == BOUNDARY_BIT
        inner = list(classes[1:] if begins else classes)
        if ends:
            inner.pop()
        if not inner:
            return self._nothing_between_the_edges() if begins and ends else ""
        if any(each & BOUNDARY_BIT for each in inner):
            return self._with_an_edge(classes)
        if self.anywhere_later or len(classes) == 1:
            names = [noun(self.table, each).one for each in inner]
            return self.of_words("have " + ", and later ".join(names))
        if only := self._only(inner, begins, ends):
            return only
        if self.projected:
            return self._on_a_tier(inner, begins, ends)
        if begins and ends:
            return self.of_words(f"consist of {self._sequence(inner)} alone")
        if begins or ends:
            verb = "begin with" if begins else "end in"
            return self.of_words(f"{verb} {self._sequence(inner)}")
        return self.of_words(f"have {self._in_context(inner)}")

    def agreement(self, first: Classes, second: Classes) -> str:
        """The sentence for a pair of segments that must agree in a feature, or must differ."""
        found = mirror(first, second, self.table, self.tier)
        if found is None or len(first) != 2:
            return ""
        agree = found.signs[0] != found.signs[1]
        return self.agreeing(found.unions, quality_of(found.feature), agree)

    def agreeing(self, pair: Classes, quality: str, agree: bool) -> str:
        left, right = (noun(self.table, each) for each in pair)
        verb = "agree" if agree else "differ"
        distant = self.projected or self.anywhere_later
        kind = ""
        if distant:
            kind = " (harmony)" if agree else " (dissimilation)"
        if left == right:
            if self.constraint.soft:
                verb = f"tend to {verb}"
            if self.anywhere_later or (pair[0] == self.segments and agree):
                return f"{left.several} {verb} in {quality}{kind}"
            return f"{self.among()}adjacent {left.several} {verb} in {quality}{kind}"
        verb = f"tends to {verb}" if self.constraint.soft else f"{verb}s"
        place = "anywhere before it" if self.anywhere_later else "before it"
        partner = f"{'with' if agree else 'from'} {left.one} {place}"
        return f"{self.among()}{right.one} {verb} in {quality} {partner}{kind}"

    def _essential(self, classes: Classes) -> Classes:
        """No boundary stands inside a word, and something always stands beside a segment."""
        if len(classes) > 2:
            inside = ((each & ~BOUNDARY_BIT) or each for each in classes[1:-1])
            classes = (classes[0], *inside, classes[-1])
        anything = self.tier if self.tier & BOUNDARY_BIT else None
        if len(classes) > 1 and classes[0] == anything and not classes[1] & BOUNDARY_BIT:
            classes = classes[1:]
        if len(classes) > 1 and classes[-1] == anything and not classes[-2] & BOUNDARY_BIT:
            classes = classes[:-1]
        return classes

    def noun(self, mask: int) -> Noun:
        """On a tier, a class may be shorter to name by what sets it apart there."""
        anywhere = noun(self.table, mask)
        # Only a sentence that says what the tier holds may lean on that.
        if not self.among() or self.contexts or mask == self.segments:
            return anywhere
        return min(anywhere, noun(self.table, mask, self.tier), key=lambda found: found.cost)

    def _one(self, mask: int) -> str:
        return self.noun(mask).one

    def _any(self, mask: int) -> str:
        return self._one(mask).removeprefix("one of ")

    def among(self) -> str:
        if self.projected and not self.anywhere_later:
            return f"among {noun(self.table, self.segments).several}, "
        return ""

    def of_words(self, predicate: str) -> str:
        """The sentence that denies a predicate of words, or doubts or requires it."""
        if self.constraint.soft:
            return f"words tend {'to' if self.constraint.required else 'not to'} {predicate}"
        verb, rest = predicate.split(" ", 1)
        subject = "every word" if self.constraint.required else "no word"
        return f"{subject} {_THIRD_PERSON[verb]} {rest}"

    def _nothing_between_the_edges(self) -> str:
        if self.constraint.required or self.anywhere_later:
            return ""
        if not self.projected:
            return "no word is empty"
        subject = "words tend to have" if self.constraint.soft else "every word has"
        return f"{subject} {self._one(self.segments)}"

    def _with_an_edge(self, classes: Classes) -> str:
        """Where a neighbour may be neither the edge nor these, it must be one of the others."""
        left, right = classes[0], classes[-1]
        own = [each for each in classes if not each & BOUNDARY_BIT]
        if self.constraint.required or self.anywhere_later or not own:
            return ""
        if len(own) == len(classes) - 1 and (left | right) & BOUNDARY_BIT:
            side, banned = ("after", left) if left & BOUNDARY_BIT else ("before", right)
        elif len(own) == 1 and len(classes) == 3 and left == right:
            side, banned = "next to", left
        else:
            return ""
        allowed = self.segments & ~banned
        if not allowed:
            return ""
        subject = " followed by ".join(map(self._one, own))
        verb = "tends to stand" if self.constraint.soft else "stands"
        return f"{self.among()}{subject} {verb} only {side} {self._one(allowed)}"

    def _only(self, inner: list[int], begins: bool, ends: bool) -> str:
        """The sentence that names what is allowed, where that is the shorter class."""
        width = len(inner) + [begins, ends].count(True)
        if self.constraint.soft or self.constraint.required or width != 2:
            return ""
        if begins or ends:
            where = "come first" if begins else "come last"
            if not self.projected:
                where = "begin a word" if begins else "end a word"
            subject = self._only_the_others(inner[0])
            return f"{subject} may {where}" if subject else ""
        left, right = inner
        if subject := self._only_the_others(right):
            return f"{subject} may follow {self._one(left)}"
        if subject := self._only_the_others(left):
            return f"{subject} may precede {self._one(right)}"
        if not self.projected and left != right and self.segments in inner:
            own, where = (left, "end") if right == self.segments else (right, "beginning")
            return f"{self._one(own)} stands only at the {where} of a word"
        return ""

    def _only_the_others(self, banned: int) -> str:
        """Such as "only sonorants", if what is not banned is plainly the easier to name."""
        price = self.noun(banned).cost
        others = self.segments & ~banned
        if others and self.noun(others).cost + _FOR_ONLY < price:
            return f"{self.among()}only {self._any(others)}"
        glides = standard_literals(self.table).get("-consonantal", 0)
        for major in vowels_and_consonants(self.table) or ():
            others = major & ~banned
            if self.projected or banned & ~major or not others:
                continue
            # That glides are exempt is an aside: the fact is the ban on the other consonants.
            if not others & ~glides and major & ~glides:
                continue
            if self.noun(others).cost + _FOR_ONLY < price:
                return f"of the {self.noun(major).several}, only {self._any(others)}"
        return ""

    def _on_a_tier(self, inner: list[int], begins: bool, ends: bool) -> str:
        whole = noun(self.table, self.segments)
        if set(inner) == {self.segments}:
            if begins and ends and len(inner) == 1:
                return self.of_words(f"have just one {whole.bare or whole.counted}")
            if begins and ends:
                return self.of_words(f"have just {counted(len(inner), whole)}")
            return self.of_words(f"have {counted(len(inner), whole)}")
        place = "first" if begins else "last"
        if begins and ends:
            place = "alone"
        if len(inner) == 1 and whole.bare:
            place = "only" if begins and ends else place
            return self.of_words(f"have {self._one(inner[0])} as the {place} {whole.bare}")
        if begins or ends:
            return self.among() + self.of_words(f"have {self._sequence(inner)} {place}")
        sentence = self.among() + self.of_words(f"have {self._in_context(inner)}")
        if len(inner) == 2:
            return sentence + self.known_as(*inner)
        return sentence

    def known_as(self, first: int, second: int) -> str:
        """The usual name for a ban on two classes at a distance, in parentheses."""
        if self.constraint.required or not self.projected:
            return ""
        vowels, consonants = vowels_and_consonants(self.table) or (0, 0)
        if first == second and not first & ~consonants:
            return " (OCP)"
        if (first | second) & ~vowels or min(first.bit_count(), second.bit_count()) < 2:
            return ""
        one, other = (natural_bundle(self.table, each, self.tier) for each in (first, second))
        for literal in one.literals:
            opposite = ("-" if literal[0] == "+" else "+") + literal[1:]
            if one.complement or other.complement or opposite not in other.literals:
                continue
            if standard_name(literal[1:]) in _HARMONIC:
                return f" ({quality_of(literal[1:])} harmony)"
        return ""

    def _runs(self, inner: list[int]) -> list[str]:
        """A name for each stretch of like segments."""
        return [counted(len(list(run)), self.noun(mask)) for mask, run in groupby(inner)]

    def _sequence(self, inner: list[int]) -> str:
        if len(inner) == 1 or len(set(inner)) > 1:
            return " and then ".join(self._runs(inner))
        vowels, consonants = vowels_and_consonants(self.table) or (0, 0)
        (run,) = self._runs(inner)
        if self.projected:
            return f"{run} in a row"
        if inner == [consonants, consonants]:
            return "a consonant cluster"
        if not inner[0] & ~consonants:
            return f"a cluster of {run}"
        if not inner[0] & ~vowels and len(inner) == 2:
            return f"{run} in a row (hiatus)"
        return f"{run} in a row"

    def _in_context(self, inner: list[int]) -> str:
        runs = self._runs(inner)
        if len(runs) == 2:
            return f"{runs[0]} before {runs[1]}"
        if len(runs) == 3 and len(inner) == 3 and inner[0] == inner[2]:
            around = self.noun(inner[0])
            return f"{runs[1]} between {around.counted if around.bare else counted(2, around)}"
        if len(runs) == 3 and inner[1:-1] == [self.segments]:
            return f"{runs[0]} before {runs[2]} with one segment between"
        if len(runs) == 3:
            return f"{runs[1]} after {runs[0]} and before {runs[2]}"
        return self._sequence(inner)


def counted(count: int, what: Noun) -> str:
    if count == 1:
        return what.one
    return f"{_NUMBERS.get(count, count)} {what.counted}"


def quality_of(feature: str) -> str:
    return PROPERTIES.get(standard_name(feature), f"[{feature}]")
