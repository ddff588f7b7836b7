"""Syllables as the manual defines them, on plain strings. This shares no code with the package."""

import random
import re
from dataclasses import dataclass

VOWELS, CONSONANTS, BREAK, OFF_THE_TIER = "aiu", "ptsl", "-", "@"
SEGMENTS = VOWELS + CONSONANTS + BREAK + OFF_THE_TIER


def written(items):
    return " ".join(item if item in "$#" else "{" + " ".join(item) + "}" for item in items)


def fits(items, text):
    return len(items) == len(text) and all(s in item for s, item in zip(text, items, strict=True))


def places_of(items, text):
    return [i for i in range(len(text)) if fits(items, text[i : i + len(items)])]


@dataclass
class Syllabary:
    """Each item of a template or a constraint is a string of segments."""

    nuclei: list
    templates: list
    """Each has its margin, where it holds, whether it is an exception, and its items."""
    constraints: list
    """Each has its items, and the part that holds them."""

    @classmethod
    def random(cls, seed):
        chance = random.Random(seed)

        def some(segments):
            return "".join(sorted(chance.sample(segments, chance.randint(1, 3))))

        def row(segments, least, most):
            return [some(segments) for _ in range(chance.randint(least, most))]

        nuclei = [[VOWELS]] + [row(VOWELS, 2, 3) for _ in range(chance.randint(0, 2))]
        if chance.random() < 0.3:
            nuclei.append([some(VOWELS), "l"])
        templates = [("onset", "", False, row(CONSONANTS, 1, 1))]
        for _ in range(chance.randint(2, 6)):
            margin, edge = chance.choice([("onset", "initial"), ("coda", "final")])
            where, exception = chance.choice(["", "", edge, "medial"]), chance.random() < 0.25
            templates.append((margin, where, exception, row(CONSONANTS, 1, 3 - exception)))
        constraints = []
        for _ in range(chance.randint(0, 2)):
            items = row(chance.choice([CONSONANTS, VOWELS + CONSONANTS]), 1, 3)
            part = chance.choice(["", "", "onset", "nucleus", "coda", "rhyme", "syllable"])
            if not part or chance.random() < 0.2:
                items.insert(chance.randint(0, len(items)), "$")
            constraints.append((items, part))
        return cls(nuclei, templates, constraints)

    def __str__(self):
        lines = [f"segments {' '.join(SEGMENTS)}", f"tier sounds = {{^{OFF_THE_TIER}}}"]
        lines += ["nucleus " + " | ".join(map(written, self.nuclei)), f"break {BREAK}"]
        for margin, where, exception, items in self.templates:
            head = f"{where} {margin}".strip()
            lines.append((f"*{head}: " if exception else f"{head} ") + written(items))
        for items, part in self.constraints:
            lines.append(f"*{written(items)}" + (f" in {part}" if part else ""))
        return "\n".join(lines)

    def allows(self, margin, cluster, at_the_edge):
        own = [
            (exception, items)
            for its_margin, where, exception, items in self.templates
            if its_margin == margin and (not where or (where != "medial") == at_the_edge)
        ]
        matched = any(fits(items, cluster) for exception, items in own if not exception)
        return matched and not any(places_of(x, cluster) for exception, x in own if exception)

    def longest(self, margin):
        return max([1, *(len(x) for own, _, ex, x in self.templates if own == margin and not ex)])

    def parse(self, word):
        """The word on its tier, each place's role, where syllables begin, and illicit margins."""
        text = "#" + word.replace(OFF_THE_TIER, "") + "#"
        spans = [(i, i + len(items)) for items in self.nuclei for i in places_of(items, text)]
        roles = ["#" if symbol in "#" + BREAK else "?" for symbol in text]
        joined = set()
        for start, end in spans:
            roles[start:end] = "n" * (end - start)
            if not any(before < start < after < end for before, after in spans):
                joined.update(range(start + 1, end))
        illicit = []
        kinds = "".join(roles)
        for found in re.finditer(r"\?+", kinds):
            start, end = found.span()
            cut = end
            if kinds[end] == "n":
                for first in reversed(range(start, end)):
                    initial = first == 1
                    lone = first == end - 1 and not initial
                    if lone or self.allows("onset", text[first:end], initial):
                        cut = first
            roles[start:end] = "c" * (cut - start) + "o" * (end - cut)
            if cut > start and kinds[start - 1] == "#":
                illicit.append("onset")
                reach = min(end - start, self.longest("onset"))
                roles[start : start + reach] = "o" * reach
            elif cut > start and not self.allows("coda", text[start:cut], text[cut] == "#"):
                illicit.append("coda")
        edges = {
            place
            for place in range(1, len(text))
            if "#" in roles[place - 1 : place + 1]
            or (roles[place] in "on" and roles[place - 1] != "o" and place not in joined)
        }
        return text, "".join(roles), edges, illicit

    def violations(self, word):
        """How often the word violates each constraint. Those of the two margins come first."""
        text, roles, edges, illicit = self.parse(word)
        counts = [illicit.count("onset"), illicit.count("coda")]
        for items, part in self.constraints:
            segments = [item for item in items if item != "$"]
            allowed = {"rhyme": "nc", "syllable": "onc"}.get(part, part[:1])
            count = 0
            for start in places_of(segments, text):
                span = range(start, start + len(segments))
                at_an_edge = "$" not in items or start + items.index("$") in edges
                held = all(roles[p] in allowed for p in span) and edges.isdisjoint(span[1:])
                count += at_an_edge and (held or not part)
            counts.append(count)
        return counts


def random_words(seed, count):
    chance = random.Random(seed)
    weights = [4] * len(VOWELS + CONSONANTS) + [1, 1]
    made = (
        "".join(chance.choices(SEGMENTS, weights, k=chance.randint(1, 9))) for _ in range(count)
    )
    return sorted({word for word in made if word.strip(BREAK + OFF_THE_TIER)})
