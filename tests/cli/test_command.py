import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from bufia_asp import BufiaError, learn, resource
from bufia_asp.base.saving import write_file
from bufia_asp.cli import main

PARUPA = "data/parupa.txt", "data/parupa.csv"
TRUE = "grammars/parupa.grammar"
BUFIA = [sys.executable, "-m", "bufia_asp"]


def test_the_result_is_the_same_bytes_in_every_process(tmp_path):
    outputs = {
        subprocess.run(
            [*BUFIA, "learn", *PARUPA, "--auto"],
            env=os.environ | {"PYTHONHASHSEED": seed, "LC_ALL": "C"},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    }
    assert outputs == {str(learn(*PARUPA, auto=True)).encode()}


def test_the_summary_goes_to_standard_error(bufia):
    result = bufia("learn", "data/toy.txt", "data/toy.csv", "--no-boundaries")
    assert result.out.startswith("format 3\n")
    assert "3 constraints" in result.err
    assert "consistent: proved (no constraint occurs in the 8 words) by clingo" in result.err


def test_check_writes_a_row_for_each_word(bufia, write):
    assert bufia("check", TRUE, write("w", "b a\nb i b u\nb x\n")).out.splitlines() == [
        "word\taccepted\tscore\tviolated",
        "b a\ttrue\t0\t",
        "b i b u\tfalse\t-3\tNoHigh: *[+voice][+high]; Harmony: *[αback][-αback] on harmonic",
        "b x\tfalse\t\tunknown symbol 'x'",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("learn nothing.txt", "nothing.txt: cannot read it"),
        ("check grammars/parupa.grammar bibu", "for one word, use `bufia explain`"),
        ("learn data", "data: cannot read it"),
        ("learn data/toy.txt -k 0", "k must be a whole number"),
        ("learn data/toy.txt data/parupa.txt", "data/parupa.txt"),
        ("learn data/parupa.txt data/toy.csv", "unknown symbols"),
        ("learn data/toy.txt data/toy.csv --tier v=[+bak]", "did you mean 'back'"),
        ("learn data/toy.txt --model sucessor", "did you mean 'successor'"),
        ("learn data/toy.txt -o data/toy.txt", "would overwrite an input"),
        ("learn data/toy.txt -o no/such/folder", "does not exist"),
        ("check data/toy.txt data/toy.txt", "data/toy.txt:1:1"),
        (f"evaluate {TRUE}", "give words to score"),
        (f"tune {TRUE} --licit data/parupa.txt", "licit and illicit"),
        (f"tune {TRUE} --licit data/tones.txt --illicit data/toy.txt", "unknown symbols"),
        (f"draw {TRUE} -o d.png", "the result is text"),
        (f"explain {TRUE} Harmny", "did you mean 'Harmony'"),
        (f"export {TRUE}", "choose a --format"),
        (f"explain {TRUE} *p", "has no constraint"),
        ("replicate data --experiment 1", "clone https://github.com/pterodactylogan/bufia"),
    ],
)
def test_bad_input_exits_2_with_a_remedy(arguments, message, bufia):
    result = bufia(*arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_failed_write_leaves_the_old_file(write):
    def pieces():
        yield "half"
        raise BufiaError("stopped")

    with pytest.raises(BufiaError):
        write_file(path := write("out", "old"), pieces())
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_long_run_shows_progress_and_stops_at_ctrl_c(write):
    output = write("out", "old")
    slow = write(
        "m.lp",
        resource("encodings/models/successor.lp").read_text()
        + "p(0). p(X + 1) :- p(X), X < 10**9.",
    )
    command = [*BUFIA, "learn", PARUPA[0], "--model", slow, "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "clingo is building" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert (process.returncode, output.read_text()) == (130, "old")


def test_each_command_is_in_the_manual_and_each_option_has_help():
    commands = main.bufia.commands.values()
    assert len({command.help for command in commands}) == len(commands)
    manual = "".join(page.read_text() for page in Path("docs").rglob("*.md"))
    for command in commands:
        assert f"bufia {command.name} " in manual
        for option in (p for p in command.params if isinstance(p, click.Option)):
            assert option.help, (command.name, option.opts)


def test_generated_words_that_look_like_formulas_read_back(bufia, write):
    grammar = write("g", "segments @ a\n*a a")
    words = bufia("generate", grammar, "--template", "@ a").out
    assert words == "'@ a\n"
    assert "accepted 1 of 1" in bufia("check", grammar, write("w", words)).err


def test_a_missing_sample_is_said_to_be_one(tmp_path):
    run = subprocess.run([*BUFIA, "learn", *PARUPA], cwd=tmp_path, capture_output=True, text=True)
    assert "`bufia examples .` copies the samples here" in run.stderr
