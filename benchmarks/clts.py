"""The composed features of WikiPron's symbols, held against their descriptions in CLTS.

    pip install pyclts
    python -m benchmarks.clts CLTS WIKIPRON

CLTS is a copy of github.com/cldf-clts/clts, and WIKIPRON is `data/scrape/tsv` of
github.com/CUNY-CL/wikipron. Each kind of mismatch is printed with its commonest symbols.
"""

from collections import Counter, defaultdict
from pathlib import Path

import click
from pyclts import CLTS

from bufia_asp.ipa.composition import values_of
from bufia_asp.ipa.symbols import parse

# For each feature, the terms of CLTS that make it plus. Without any of them it must not be plus.
OF_ALL = {
    "long": "long mid-long ultra-long",
    "nasal": "nasal nasal-click nasalized",
    "spread_glottis": "aspirated breathy pre-aspirated pre-breathy-aspirated",
    "constricted_glottis": "ejective glottalized creaky implosive pre-glottalized "
    "pre-glottalized-and-nasalized",
    "pharyngealized": "pharyngealized",
    "velarized": "velarized",
}
OF_CONSONANTS = {
    "syllabic": "syllabic",
    "voice": "voiced revoiced",
    "sonorant": "nasal approximant trill tap",
    "continuant": "fricative approximant trill tap",
    "delayed_release": "fricative affricate",
    "sibilant": "sibilant whistled-sibilant",
    "lateral": "lateral with-lateral-release",
    "trill": "trill",
    "tap": "tap",
    "click": "click nasal-click",
    "implosive": "implosive",
    "labial": "labial bilabial labio-dental labio-velar labio-palatal linguolabial "
    "bilabial-and-velar velar-and-bilabial bilabial-and-alveolar alveolar-and-bilabial",
    "coronal": "dental alveolar post-alveolar retroflex alveolo-palatal palatal labio-palatal "
    "linguolabial palatal-velar bilabial-and-alveolar alveolar-and-bilabial alveolar-and-velar "
    "velar-and-alveolar",
    "dorsal": "velar uvular labio-velar palatal-velar bilabial-and-velar velar-and-bilabial "
    "alveolar-and-velar velar-and-alveolar velar-and-uvular",
    "guttural": "uvular pharyngeal epiglottal glottal velar-and-uvular",
    "palatal": "palatal alveolo-palatal labio-palatal palatalized labio-palatalized",
    "anterior": "dental alveolar linguolabial bilabial-and-alveolar alveolar-and-bilabial "
    "alveolar-and-velar velar-and-alveolar",
    "dental": "dental",
    "labiodental": "labio-dental",
    "retroflex": "retroflex",
    "labialized": "labialized labio-palatalized",
    "palatalized": "palatalized labio-palatalized",
    "prenasalized": "pre-nasalized pre-glottalized-and-nasalized",
    "unreleased": "unreleased",
}
OF_VOWELS = {
    "semivowel": "non-syllabic",
    "high": "close near-close",
    "low": "open near-open",
    "front": "front near-front",
    "back": "back near-back",
    "round": "rounded",
    "rhotic": "rhotacized",
}
COMPARED = {"consonant": OF_ALL | OF_CONSONANTS, "vowel": OF_ALL | OF_VOWELS}
EXAMPLES = 12


def expected(terms: set[str], kind: str) -> dict[str, bool]:
    """Whether each feature is plus, by a description."""
    plus = {name: not terms.isdisjoint(each.split()) for name, each in COMPARED[kind].items()}
    plus["voice"] = plus.get("voice", True) and "devoiced" not in terms
    if "glottal" in terms:
        plus["constricted_glottis" if "stop" in terms else "spread_glottis"] = True
    return plus


def lexicons_with(folder: Path) -> Counter[str]:
    """How many lexicons have each symbol."""
    counts: Counter[str] = Counter()
    for path in sorted(folder.glob("*.tsv")):
        lines = path.read_text(encoding="utf-8").splitlines()
        counts.update(sorted({each for line in lines for each in line.split("\t")[-1].split()}))
    return counts


@click.command(help=__doc__)
@click.argument("clts", type=click.Path(True, path_type=Path))
@click.argument("wikipron", type=click.Path(True, path_type=Path))
def main(clts: Path, wikipron: Path) -> None:
    described = CLTS(clts).bipa
    symbols = lexicons_with(wikipron)
    mismatches: dict[str, list[str]] = defaultdict(list)
    compared = values = 0
    for spelling, _ in symbols.most_common():
        symbol, sound = parse(spelling), described[spelling]
        if not symbol or not sound.name or sound.name.split()[-1] not in COMPARED:
            continue
        *terms, kind = sound.name.split()
        ours = values_of(symbol)
        compared += 1
        for feature, is_plus in expected(set(terms), kind).items():
            values += 1
            if is_plus != (ours.get(feature) == "+"):
                mismatches[f"{kind}: CLTS has {'+' if is_plus else '-'}{feature}"].append(spelling)
    for name, found in sorted(mismatches.items(), key=lambda item: -len(item[1])):
        print(len(found), name, " ".join(found[:EXAMPLES]), sep="\t")
    differing = [spelling for found in mismatches.values() for spelling in found]
    print(f"CLTS describes {compared:,} of {len(symbols):,} symbols as one consonant or vowel")
    print(f"{compared - len(set(differing)):,} agree in every feature")
    print(f"{values - len(differing):,} of {values:,} values agree")


if __name__ == "__main__":
    main()
