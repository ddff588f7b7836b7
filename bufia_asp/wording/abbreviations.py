"""The sentence for a factor as it is written: with gaps, options, indices or variables."""

from itertools import combinations
from typing import NamedTuple

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import PRECEDENCE, links
from bufia_asp.factors.syllables import SYLLABLE_EDGE
from bufia_asp.factors.variables import assignments, bound, index_of
from bufia_asp.notation.tiers import Tier
from bufia_asp.wording.nouns import noun
from bufia_asp.wording.sentences import Speaker, counted, quality_of

_COMPARED = {
    "=": "of the same {}",
    "≠": "of different {}",
    "<": "of lower {}",
    "≤": "of no higher {}",
    ">": "of higher {}",
    "≥": "of no lower {}",
}


class _Use(NamedTuple):
    """A variable in one bundle."""

    variable: str
    quality: str
    relation: str


class _Item(NamedTuple):
    mask: int
    """What it can match in some instance."""
    bundle: Bundle = Bundle()
    repeated: bool = False
    optional: range | None = None


def item_by_item(speaker: Speaker, tier: Tier) -> str:
    """The sentence that names each item in turn, or nothing if that would be unclear."""
    items = _items(speaker)
    if not items:
        return ""
    begins = items[0].mask == BOUNDARY_BIT and not items[0].optional
    ends = items[-1].mask == BOUNDARY_BIT and not items[-1].optional
    inner = items[1:] if begins else items
    if ends:
        inner = inner[:-1]
    if not inner or any(item.mask == BOUNDARY_BIT for item in inner):
        return ""
    if not (begins or ends or tier.contexts or SYLLABLE_EDGE in (each.bundle for each in items)):
        sentence = _about_a_pair(speaker, inner)
        if sentence:
            return sentence
    phrases = _phrases(speaker, inner)
    if not phrases:
        return ""
    text = ", then ".join(phrases).replace(", then anything, then ", ", and later ")
    if begins and ends:
        predicate = f"consist of {text.removeprefix('any number of ')} alone"
    elif begins or ends:
        predicate = f"begin with {text}" if begins else f"end in {text}"
    else:
        predicate = f"have {text}"
    place = f"on the tier {tier.name}, " if tier.contexts else speaker.among()
    return place + speaker.of_words(predicate)


def in_turn(speaker: Speaker) -> str:
    """The items alone, as a template has them."""
    return ", then ".join(_phrases(speaker, _items(speaker)))


def _items(speaker: Speaker) -> list[_Item]:
    """The bundles in order, with each gap as a repeated item; none if they defy plain words."""
    factor = speaker.constraint.factor
    if _too_intricate(factor):
        return []
    relations = links(factor.shape) or ()
    items = []
    for slot, (bundle, mask) in enumerate(zip(factor.bundles, _reaches(speaker), strict=True)):
        if slot and relations[slot - 1] == PRECEDENCE:
            skipped = speaker.table.extension(factor.gaps[slot - 1] if factor.gaps else Bundle())
            items.append(_Item(skipped & speaker.segments, repeated=True))
        run = next((run for run in factor.optional if slot in run), None)
        if bundle.repeat or 0 < slot < factor.width - 1:
            mask = (mask & ~BOUNDARY_BIT) or mask
        items.append(_Item(mask, bundle, bool(bundle.repeat), run))
    return items if all(item.mask for item in items) else []


def _too_intricate(factor: Factor) -> bool:
    indices = [index_of(bundle) for bundle in factor.bundles if bundle.index]
    if len(indices) > len(set(indices)) > 2:
        return True
    if any(set(first) & set(second) for first, second in combinations(factor.optional, 2)):
        return True
    if factor.optional and PRECEDENCE in (links(factor.shape) or ()):
        return True
    for slot, bundle in enumerate(factor.bundles):
        elastic = bundle.repeat or any(slot in run for run in factor.optional)
        if (bundle.variable or bundle.index) and elastic:
            return True
        if bundle.variable and (bundle.union or bundle.complement):
            return True
    return False


def _reaches(speaker: Speaker) -> list[int]:
    """For each bundle, what it matches under those values with which every bundle matches."""
    table, bundles = speaker.table, speaker.constraint.factor.bundles
    reaches = [0] * len(bundles)
    for values in assignments(bundles, table):
        plain = [bound(bundle, values, table) for bundle in bundles]
        masks = [table.extension(each) & speaker.tier if each else 0 for each in plain]
        if all(masks):
            reaches = [reach | mask for reach, mask in zip(reaches, masks, strict=True)]
    return reaches


def _uses(bundle: Bundle) -> list[_Use]:
    uses = [
        _Use(variable, quality_of(feature), "≠" if opposite else "=")
        for variable, feature, opposite in bundle.agreements
    ]
    for variable, dimension, relation in bundle.comparisons:
        uses.append(_Use(variable, dimension.name.lower(), relation))
    return uses


def _about_a_pair(speaker: Speaker, items: list[_Item]) -> str:
    """The usual ways to speak of two segments that are adjacent, or have one gap between."""
    first, last, between = items[0], items[-1], items[1:-1]
    if len(items) not in (2, 3) or any(not item.repeated for item in between):
        return ""
    if any(item.optional or item.repeated or item.mask & BOUNDARY_BIT for item in (first, last)):
        return ""
    table = speaker.table
    skipped = noun(table, between[0].mask).several if between else ""
    uses = _uses(first.bundle) + _uses(last.bundle)
    indices = [index_of(first.bundle), index_of(last.bundle)]
    if not uses and not any(indices) and between and between[0].mask != speaker.segments:
        pair = f"{speaker.noun(first.mask).one} before {speaker.noun(last.mask).one}"
        return speaker.among() + speaker.of_words(
            f"have {pair}, with nothing but {skipped} between"
        )
    both = noun(table, first.mask)
    if not uses and all(indices) and not between and first.mask == last.mask and both.bare:
        alike = "identical" if indices[0] == indices[1] else "different"
        sentence = speaker.among() + speaker.of_words(f"have two {alike} {both.counted} in a row")
        return sentence + speaker.known_as(first.mask, last.mask)
    if any(indices) or speaker.constraint.required or len(_uses(first.bundle)) != 1:
        return ""
    anchor, *others = uses
    if anchor.relation != "=" or others not in ([anchor], [anchor._replace(relation="≠")]):
        return ""
    agree = others[0].relation == "≠"
    if not between or speaker.anywhere_later:
        return speaker.agreeing((first.mask, last.mask), anchor.quality, agree)
    if first.mask == last.mask and agree and not speaker.projected:
        verb = "tend to agree" if speaker.constraint.soft else "agree"
        subject = noun(table, first.mask).several
        return f"{subject} {verb} in {anchor.quality} across {skipped} (harmony)"
    return ""


def _phrases(speaker: Speaker, items: list[_Item]) -> list[str]:
    """A phrase for each item or optional run; none if a variable cannot be put into words."""
    phrases: list[str] = []
    qualities: dict[str, str] = {}
    indices: list[str] = []
    for place, item in enumerate(items):
        phrase = _named(speaker, item, indices)
        if index := index_of(item.bundle):
            indices.append(index)
        for variable, quality, relation in _uses(item.bundle):
            if variable not in qualities and relation == "=":
                qualities[variable] = quality
            elif qualities.get(variable) == quality:
                phrase += " " + _COMPARED[relation].format(quality)
            else:
                return []
        if item.optional and place and items[place - 1].optional == item.optional:
            phrases[-1] += f" with {phrase} after it"
        elif times := _alike_before(items, place):
            phrases[-1] = f"up to {counted(times + 1, speaker.noun(item.mask & ~BOUNDARY_BIT))}"
        else:
            phrases.append(f"optionally {phrase}" if item.optional else phrase)
    return phrases


def _alike_before(items: list[_Item], place: int) -> int:
    """For an item that is an option by itself, how many of the same stand just before it."""
    times = 0
    for item in items[place::-1]:
        is_an_option = len(item.optional or ()) == 1 and not item.repeated
        if not is_an_option or item.mask != items[place].mask:
            break
        times += 1
    return max(0, times - 1)


def _named(speaker: Speaker, item: _Item, earlier_indices: list[str]) -> str:
    if item.bundle == SYLLABLE_EDGE:
        return "the edge of a syllable"
    name = speaker.noun(item.mask & ~BOUNDARY_BIT)
    if item.repeated and item.mask == speaker.segments:
        return "anything"
    if item.repeated:
        return f"any number of {name.counted.removeprefix('of ')}"
    index = index_of(item.bundle)
    if index in earlier_indices:
        if name.bare and len(set(earlier_indices)) == 1:
            return f"the same {name.bare} again"
        return f"{name.one} that repeats the {'first' if index == earlier_indices[0] else 'other'}"
    if index and earlier_indices:
        return f"a different {name.bare}" if name.bare else f"{name.one} that differs"
    return f"{name.one} or the edge" if item.mask & BOUNDARY_BIT else name.one
