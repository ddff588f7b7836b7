"""An option has one name, in its command and in its function, and tables have one writer."""

import csv
import io
from inspect import Parameter, isfunction, signature

import pytest

import bufia_asp
from bufia_asp.cli.main import bufia as commands
from bufia_asp.learners.request import all_options

FUNCTIONS = [name for name in bufia_asp.__all__ if isfunction(getattr(bufia_asp, name))]
PARUPA = "grammars/parupa.grammar"


def keywords(function):
    return signature(getattr(bufia_asp, function)).parameters


@pytest.mark.parametrize("name", FUNCTIONS)
def test_an_editor_can_complete_every_option(name):
    assert Parameter.VAR_KEYWORD not in {each.kind for each in keywords(name).values()}


def test_learn_has_the_defaults_that_its_parts_declare():
    declared = {name: option.default for name, option in all_options().items()}
    assert {name: keywords("learn")[name].default for name in declared} == declared


@pytest.mark.parametrize("name", sorted(commands.commands.keys() & FUNCTIONS))
def test_each_option_is_a_keyword_of_the_same_name(name):
    files = {*keywords("read_words"), *keywords("load"), *keywords("load_acceptor"), "table_sheet"}
    display = {"output", "json", "format", "svg", "plot", "class"}
    other_functions = {"pairs", "margins", "weighted"} if name == "test" else set()
    for option in commands.commands[name].params:
        if option.opts[0].startswith("-"):
            flag = max(option.opts, key=len).lstrip("-").removeprefix("no-").replace("-", "_")
            flag = "tiers" if flag == "tier" else flag
            assert flag in {*keywords(name), *files, *display, *other_functions}


@pytest.mark.parametrize("name", sorted(commands.commands))
def test_the_options_for_reading_stand_under_one_heading(name, bufia):
    before, _, after = bufia(name, "--help").out.partition("Reading files:")
    flags = {option.opts[0] for option in commands.commands[name].params}
    for flag in flags & {f"--{each.replace('_', '-')}" for each in keywords("read_words")}:
        assert f"  {flag} " in after
        assert f"  {flag} " not in before


def test_the_help_of_learn_begins_with_an_example_and_a_few_options(bufia):
    beginning = bufia("learn", "--help").out.split("Tiers and word models:")[0]
    assert "bufia learn words.txt --ipa --auto" in beginning
    flags = [line.split()[0] for line in beginning.splitlines() if line.startswith("  -")]
    assert sorted(flags) == ["--auto", "--features", "--ipa", "-h,", "-k", "-n", "-o,"]


@pytest.mark.parametrize(
    "command",
    [
        ["check", PARUPA, "data/parupa.txt"],
        ["generate", PARUPA],
        ["generate", PARUPA, "--balanced", "--count", "1"],
        ["test", PARUPA, "data/parupa.txt"],
        ["audit", PARUPA, "data/parupa.txt"],
        ["describe", "data/parupa.txt"],
    ],
)
def test_the_ending_of_the_output_decides_its_format(command, bufia, tmp_path):
    tables = []
    for ending, delimiter in (("csv", ","), ("tsv", "\t")):
        assert bufia(*command, "-o", tmp_path / f"x.{ending}").status == 0
        text = (tmp_path / f"x.{ending}").read_text(encoding="utf-8")
        tables.append(list(csv.reader(io.StringIO(text), delimiter=delimiter)))
    assert tables[0] == tables[1]
    assert {"word", "constraint", "section"} & set(tables[0][0])


def test_describe_refuses_what_it_would_not_obey():
    with pytest.raises(TypeError, match="bogus"):
        bufia_asp.describe(["p a"], grammar=PARUPA, bogus=1)
    with pytest.raises(bufia_asp.BufiaError, match="leave out --no-stress"):
        bufia_asp.describe(["p a"], grammar=PARUPA, stress=False)
