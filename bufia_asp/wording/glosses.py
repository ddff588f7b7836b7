"""A constraint as a plain sentence: "no word ends in a voiced obstruent"."""

from collections.abc import Sequence

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import PRECEDENCE, links
from bufia_asp.factors.syllables import CODA, SYLLABLE_EDGE
from bufia_asp.notation.document import Document
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.wording.abbreviations import item_by_item
from bufia_asp.wording.graph_glosses import in_words
from bufia_asp.wording.nouns import noun
from bufia_asp.wording.patterns import classes_of
from bufia_asp.wording.sentences import Speaker

# Sentences that begin alike up to one of these say that once, and are joined by its word.
_SHARED = {
    " stands only ": " and ",
    " has ": ", or ",
    " to have ": ", or ",
}


def gloss(document: Document, tier: Tier, constraint: Constraint) -> str:
    """What a constraint says, or nothing if no plain sentence says it exactly.

    Whether the words bear it out is for `counts.qualified` to say.
    """
    factor = constraint.factor
    if factor.position and (margin := constraint.margin):
        templates = factor.position.syllables.templates
        if any(each.margin == margin and not each.exception for each in templates):
            return f"every {margin} fits a template"
        return "no syllable has a coda" if margin == CODA else "no word begins with an onset"
    if links(factor.shape) is None and not factor.others:
        structure = in_words(factor)
        return structure and _speaker(document, tier, constraint).of_words(f"have {structure}")
    if not document.model.strings or document.open:
        return ""
    if factor.others:
        return _of_alternatives(document, tier, constraint)
    if factor.position and factor.position.part:
        plain = factor._replace(position=factor.position._replace(part=""))
        return _within(
            factor.position.part, gloss(document, tier, constraint._replace(factor=plain))
        )
    speaker = _speaker(document, tier, constraint._replace(factor=factor._replace(position=None)))
    if SYLLABLE_EDGE in factor.bundles:
        return _at_an_edge(speaker) or item_by_item(speaker, tier)
    return _of_classes(speaker) or item_by_item(speaker, tier)


def _speaker(document: Document, tier: Tier, constraint: Constraint) -> Speaker:
    factor = constraint.factor
    anywhere_later = set(links(factor.shape) or ()) == {PRECEDENCE} and not factor.gaps
    mask = document.mask(tier)
    return Speaker(document.table, mask, constraint, anywhere_later, bool(tier.contexts))


def _of_classes(speaker: Speaker) -> str:
    factor = speaker.constraint.factor
    is_mixed = len(set(links(factor.shape) or ())) > 1
    if is_mixed or speaker.contexts or any(bundle.index for bundle in factor.bundles):
        return ""
    instances = classes_of(factor, speaker.table, speaker.tier)
    if len(instances) == 1:
        return speaker.sentence(instances[0])
    if len(instances) == 2 and not speaker.constraint.required:
        return speaker.agreement(*instances)
    return ""


def _within(part: str, sentence: str) -> str:
    if sentence.startswith("no word has "):
        return sentence.replace("word", part, 1)
    return f"within one {part}, {sentence}" if sentence else ""


def _at_an_edge(speaker: Speaker) -> str:
    """The sentence for a class on one side of the edge of a syllable, or one on each."""
    factor, table = speaker.constraint.factor, speaker.table
    items = [each for each in factor.bundles if each != SYLLABLE_EDGE]
    masks = [table.extension(each) & speaker.tier for each in items]
    is_plain = factor.contiguous and not factor.elastic and len(items) == factor.width - 1
    if not is_plain or any(each.variable or each.index for each in items):
        return ""
    if any(mask & BOUNDARY_BIT or not mask for mask in masks):
        return ""
    names = [noun(table, mask).one for mask in masks]
    place = factor.bundles.index(SYLLABLE_EDGE)
    if (place, len(names)) == (1, 2):
        return speaker.of_words(f"have {names[0]} before {names[1]} that begins a syllable")
    if len(names) == 1:
        return speaker.of_words(
            f"have a syllable that {'ends in' if place else 'begins with'} {names[0]}"
        )
    return ""


def _of_alternatives(document: Document, tier: Tier, constraint: Constraint) -> str:
    if constraint.required:
        return ""
    position = constraint.factor.position
    cases = [each._replace(position=position) for each in constraint.factor.alternatives]
    if sentence := _of_two_pairs(_speaker(document, tier, constraint), cases):
        return sentence
    sentences = [gloss(document, tier, constraint._replace(factor=each)) for each in cases]
    if not all(sentences):
        return ""
    for ending, conjunction in _SHARED.items():
        parted = [each.partition(ending) for each in sentences]
        if len({start for start, _, _ in parted}) == 1 and parted[0][1]:
            return parted[0][0] + ending + conjunction.join(rest for _, _, rest in parted)
    return "; ".join(sentences)


def _of_two_pairs(speaker: Speaker, cases: Sequence[Factor]) -> str:
    """The sentence for a pair in either order, or for complementary distribution."""
    pairs = [each for case in cases for each in classes_of(case, speaker.table, speaker.tier)]
    if len(pairs) != 2 or len(cases) != 2 or speaker.contexts:
        return ""
    if not all(case.contiguous and case.width == 2 for case in cases):
        return ""
    first, second = pairs
    if first == second[::-1] and not (first[0] | first[1]) & BOUNDARY_BIT:
        one, other = (speaker.noun(each).one for each in first)
        said = speaker.of_words(f"have {one} next to {other}")
        return speaker.among() + said + speaker.known_as(*first)
    for context, side in enumerate(("after", "before")):
        # The class that is banned beside the boundary is the one with a context to name.
        inside, elsewhere = sorted(pairs, key=lambda each: not each[context] & BOUNDARY_BIT)
        subjects = inside[1 - context], elsewhere[1 - context]
        is_parted = inside[context] ^ elsewhere[context] == speaker.tier
        if is_parted and not (subjects[0] | subjects[1]) & BOUNDARY_BIT:
            one, other, beside = (
                speaker.noun(each).one for each in (*subjects, elsewhere[context])
            )
            verb = "tends to stand" if speaker.constraint.soft else "stands"
            return f"{speaker.among()}{one} {verb} only {side} {beside}, and {other} elsewhere"
    return ""
