"""How many of WikiPron's lexicons `--ipa` reads with no other option, and from the right column.

    python -m benchmarks.wikipron FOLDER

FOLDER is `data/scrape/tsv` of github.com/CUNY-CL/wikipron. Each lexicon is read, split into
symbols and given a feature table, as `learn` does before its search.
"""

import time
from pathlib import Path

import click

from bufia_asp import BufiaError, read_words
from bufia_asp.base.text import tidy
from bufia_asp.factors.words import Words
from bufia_asp.readers.transcription import Transcription
from bufia_asp.readers.unknown import require_known
from bufia_asp.representations.corpora import read_corpus


def is_second_column(words: Words, path: Path) -> bool:
    """Whether every line gave a word, and every word stands after its line's tab."""
    lines = tidy(path.read_text(encoding="utf-8")).removesuffix("\n").split("\n")
    sounds = [" ".join(line.split("\t")[1].split()) for line in lines]
    found = zip(words.spellings, words.lines, strict=True)
    return len(set(words.lines)) == len(lines) and all(w in sounds[n - 1] for w, n in found)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(True, path_type=Path))
def main(folder: Path) -> None:
    paths = sorted(folder.glob("*.tsv"))
    good, longest = 0, (0, 0.0)
    for path in paths:
        try:
            start = time.process_time()
            words = read_words(path)
            longest = max(longest, (len(words), time.process_time() - start))
            require_known(read_corpus(words, transcription=Transcription(ipa=True)))
        except BufiaError as error:
            print(path.name, *error.message.split("\n")[:2], sep="\t")
            continue
        if is_second_column(words, path):
            good += 1
        else:
            print(path.name, "read wrongly", words.taken, sep="\t")
    print(f"{good} of {len(paths)} lexicons are read")
    print(f"the longest, of {longest[0]:,} words, takes {longest[1]:.2f} s of CPU time to read")


if __name__ == "__main__":
    main()
