"""The options that several commands share, and the files that they name."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bufia_asp.base import clock
from bufia_asp.base.declarations import Option, flag_of
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.saving import require_replaceable
from bufia_asp.base.sources import SOURCES
from bufia_asp.base.text import suffix
from bufia_asp.cli.help import Headings, write_options

if TYPE_CHECKING:
    from bufia_asp.factors.features import FeatureTable
    from bufia_asp.grammar.compiled import CompiledGrammar
    from bufia_asp.grammar.language import Language
    from bufia_asp.grammar.loading import LanguageLike, TiersLike

F = TypeVar("F", bound=Callable[..., Any])
Options = dict[str, Any]

_NOT_TEXT = (".xlsx", ".xls", ".docx", ".png", ".jpg", ".pdf")
_FILES = ("FILE", "TABLE", "WORDS", "GRAMMAR", "MODEL")


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def declared(described: Mapping[str, Option]) -> Callable[[F], F]:
    """The command-line form of options that are declared as fields."""
    return together(*(_click_option(name, entry) for name, entry in described.items()))


def _click_option(name: str, entry: Option) -> Callable[[F], F]:
    flag = flag_of(name)
    details: Options = {"default": entry.default, "help": entry.help, "metavar": entry.metavar}
    if entry.kind is bool and entry.default:
        flag = f"{flag}/{flag_of(name, False)}"
    elif entry.kind is bool:
        details["is_flag"] = True
    elif entry.kind is tuple:
        details |= {"multiple": True, "show_default": False}
    else:
        details["type"] = click.Choice(entry.choices) if entry.choices else entry.kind
    return click.option(flag, name, **details)


class Command(click.Command):
    """A command that checks where its result goes before it does the work."""

    headings: Headings = MappingProxyType({})

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_options(ctx, formatter, self.headings)

    def invoke(self, ctx: click.Context) -> Any:
        # Reading notes each file too, such as the table that lies beside a UCLA grammar.
        token = SOURCES.set([path.stat() for path in self._inputs(ctx) if os.access(path, os.F_OK)])
        try:
            if path := ctx.params.get("output"):
                _require_fit_for_a_result(path)
            return super().invoke(ctx)
        finally:
            SOURCES.reset(token)

    def _inputs(self, ctx: click.Context) -> Iterator[Path]:
        for parameter in self.params:
            names_a_file = isinstance(parameter, click.Argument) or parameter.metavar in _FILES
            given = ctx.params.get(parameter.name or "")
            if names_a_file and given and parameter.name not in ("output", "plot"):
                yield from map(Path, [given] if isinstance(given, str) else given)


def _require_fit_for_a_result(path: str) -> None:
    if suffix(path) in _NOT_TEXT:
        raise BufiaError("the result is text; name it .txt, .csv, .svg or the like", path)
    try:
        if not Path(path).parent.is_dir():
            raise BufiaError("its folder does not exist; make it first", path)
        require_replaceable(path)
    except OSError as error:
        raise BufiaError(f"cannot write it: {error.strerror}", path) from None


def command(function: Callable[..., Any]) -> Command:
    return click.command(cls=Command)(function)


def with_headings(headings: Headings) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        command.headings = headings
        return command

    return decorate


output = click.option("-o", "--output", metavar="FILE", help="Write here.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")
table_format = click.option(
    "--format",
    type=click.Choice(["tsv", "csv", "latex"]),
    help="[default: by -o's ending: .tsv, .csv or .tex]",
)
features = click.option("--features", metavar="TABLE", help="The feature table.")
symbols = click.option("--symbols", metavar="FILE", help="An acceptor's OpenFst symbol table.")
lexicon = together(
    click.option("--lexicon", metavar="WORDS", help="Real words, for neighbours and probability."),
    click.option("--ngram", default=2, help="The n of the n-gram probability."),
)
tiers = together(
    click.option(
        "--tier",
        metavar="NAME=CLASS",
        multiple=True,
        help="Learn on this tier, as 'v=[+syl]' or 'v=a e i'. Repeat it for each tier.",
    ),
    click.option("--tiers", metavar="FILE", help="A file of tier lines or projections."),
)
grammar_file = together(
    features,
    tiers,
    click.option("--model", metavar="MODEL", help="The word model, if the file names none."),
    click.option("--no-boundaries", is_flag=True, help="Read words without # at their ends."),
)
limits = together(
    click.option("-k", type=int, help="The greatest width, in place of the file's."),
    click.option("-n", type=int, help="The most literals in a bundle, likewise."),
)


def seconds(default: int, help: str = "The processor time allowed.") -> Callable[[F], F]:
    """The command gets a deadline, so that reading its files counts too."""
    return click.option(
        "--seconds",
        "deadline",
        type=click.FloatRange(0, 10**6),
        default=default,
        callback=lambda _context, _option, seconds: clock.after(seconds),
        help=help,
    )


def tiers_of(options: Options) -> "TiersLike | None":
    if options["tier"] and options["tiers"]:
        raise BufiaError("give the tiers with --tier or with --tiers, not both")
    return list(options["tier"]) or options["tiers"]


def grammar_of(
    path: str, options: Options, table: "FeatureTable | None" = None
) -> "CompiledGrammar":
    from bufia_asp.grammar.loading import load

    boundaries = False if options["no_boundaries"] else None
    given = {"tiers": tiers_of(options), "model": options["model"], "boundaries": boundaries}
    return load(path, table or options["features"], **given).compiled


def language_of(given: "LanguageLike", options: Options) -> "Language":
    from bufia_asp.grammar.loading import as_language

    return as_language(given, lambda path: grammar_of(str(path), options))


def numbers(text: str) -> list[int]:
    """`4-6,9` is 4, 5, 6 and 9."""
    text = text.replace(" ", "")
    if not re.fullmatch(r"\d{1,3}(-\d{1,3})?(,\d{1,3}(-\d{1,3})?)*", text):
        raise BufiaError(f"'{text}' is no list of numbers; write one such as 5, 4-6 or 4,6,8")
    spans = (list(map(int, part.split("-"))) for part in text.split(","))
    return [number for span in spans for number in range(span[0], span[-1] + 1)]
