import csv
import io
import json
import os
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
from html import unescape

import pytest
from oracle import RandomGrammar, words_up_to

from bufia_asp import BufiaError, check, compare, draw, export, learn, load, parse, report, tune
from bufia_asp.views.evidence import banned_pairs, ruled_out_alone

PARUPA = "data/parupa.txt", "data/parupa.csv"
TRUE = "grammars/parupa.grammar"
ODD = ["<b>", '"', "\\", "%", "_", "=x", "</script>", "$&#{}~^", "ʃ", "é", "]]>"]


@pytest.fixture(scope="module")
def odd():
    table = {s: {"=<i>_%": "+-"[i % 2], "back": "+-0"[i % 3]} for i, s in enumerate(ODD)}
    words = [ODD[:3], ODD[3:7], ODD[7:], ODD[:1], ODD[:1]]
    return learn(words, table, k=2, ignore=1, tiers={"<b>&_": "[]"}), words


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def browsed(page, script, tmp_path):
    """What a script says, once headless Chromium has run it in the page."""
    probe = f"<script>document.title = JSON.stringify((() => {{ {script} }})())</script></body>"
    (path := tmp_path / "page.html").write_text(page.replace("</body>", probe))
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom" + " no-sandbox" * (os.geteuid() == 0)
    command = [program("chromium"), *(f"--{flag}" for flag in flags.split())]
    command += [f"--user-data-dir={tmp_path / 'profile'}", path.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return json.loads(unescape(re.search("<title>(.*?)</title>", dom)[1]))


def test_the_report_searches_and_sorts_in_a_browser(tmp_path):
    grammar = learn(*PARUPA)
    script = """
        const shown = () => [...document.querySelectorAll(".constraints tbody tr:not([hidden])")]
            .map(row => row.cells[1].textContent);
        const all = shown(), first = document.querySelector("th button");
        first.focus(); document.activeElement.click(); document.activeElement.click();
        const reversed = shown();
        search.value = "−back"; search.dispatchEvent(new Event("input"));
        return [all, reversed, shown(), document.getElementById("verdicts").innerText];"""
    page = report(grammar, PARUPA[0])
    every, backwards, found, verdicts = browsed(page, script, tmp_path)
    assert every == backwards[::-1] == grammar.constraints
    assert found == [text for text in backwards if "-back" in text]
    assert verdicts.count("proved") == 3
    assert not re.search(r"src=|href=\"[^#]|url\(|@import", page)


def test_users_text_stays_text_in_a_browser(odd, tmp_path):
    script = """return [document.querySelector("h1").textContent, document.scripts.length,
        [...document.querySelectorAll(".pairs th[scope=col]")].map(cell => cell.textContent)]"""
    assert browsed(report(*odd, title="<b>"), script, tmp_path) == ["<b>", 2, ["#", *ODD]]


def test_the_report_of_each_kind_of_grammar():
    page = report(TRUE, ["b a", "p i", "t a"])
    for cell in ("b a: attested, 1×", "p u: missing", "b i: banned", "# t: exception, 1×"):
        assert f'title="{cell}"' in page
    assert "Nothing is proved" in report(TRUE)
    assert "<polyline" in report(tune(TRUE, ["b a"], ["t a"]))
    assert "allow " in report(learn(*PARUPA, k=2, positive=True), PARUPA[0])
    assert ">μ<" in report(learn("data/tones.txt", model="autosegmental", k=2), "data/tones.txt")
    assert "*a a" in report(parse("*a a"), ["a b"])


@pytest.mark.parametrize("seed", range(15))
def test_the_reports_evidence_equals_enumeration(seed):
    reference = RandomGrammar([c for c in RandomGrammar.of(seed, 6).constraints if c[0] == "abc"])
    grammar = parse(str(reference))
    words = [f"#{''.join(w)}#" for w in words_up_to("abc", 6) if not reference.broken(w)]
    expected = [[not any(a + b in word for word in words) for b in "#abc"] for a in "#abc"]
    assert banned_pairs(grammar, grammar.tiers[0]).tolist() == expected


def test_what_a_constraint_alone_rules_out():
    grammar = parse("segments a b\n*a{a b}\n*a a\n*b a b\n*b b b")
    assert [x.examples for x in ruled_out_alone(grammar, grammar.tiers[0])] == [
        ["a b"],
        [],
        [],
        ["b b b"],
    ]


def test_the_hierarchy(odd):
    texts = [node.text for node in ET.fromstring(draw(TRUE, "NoHigh", PARUPA[0])).iter()]
    assert {
        "[+voice][+high]",
        "[][+high]",
        "[+voice][]",
        "[]",
        "[+voice][+high][]",
        "licit",
        "pruned",
    } <= {*texts}
    assert "absent too" in draw(parse("*[+syllabic][+high,+back]", PARUPA[1]), 1, PARUPA[0])
    assert odd[0].constraints[0][1:] in [node.text for node in ET.fromstring(draw(odd[0])).iter()]
    assert "<b>" not in odd[0]._repr_html_() + odd[0].proof._repr_html_()


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_latex_compiles(engine, odd, tmp_path):
    for grammar in (odd[0], load(TRUE)):
        (tmp_path / "g.tex").write_text(export(grammar, "latex"))
        command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "g.tex"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        assert result.returncode == 0, result.stdout[-900:]


def test_no_cell_becomes_a_formula(odd, bufia, write):
    grammar = odd[0]
    checked = bufia("check", write("g", str(grammar)), write("w", '=x _\n" %\n')).out
    for text, delimiter in ((export(grammar, "csv"), ","), (checked, "\t")):
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell)]
    assert {"'=x _", '" %'} <= {*cells}
    data = json.loads(export(grammar, "json"))
    assert ([*data["segments"]], [c["constraint"] for c in data["constraints"]]) == (
        ODD,
        grammar.constraints,
    )


@pytest.mark.parametrize("grammar", [lambda: load(TRUE), lambda: learn(*PARUPA, auto=True)])
def test_the_ucla_format_reads_back(grammar, write):
    grammar = grammar()
    write("Features.txt", export(grammar, "ucla-features"))
    write("Projections.txt", export(grammar, "ucla-projections"))
    back, words = load(write("grammar.txt", export(grammar, "ucla"))), words_up_to("pbiua", 3)
    assert compare(grammar, back)
    assert list(check(back, words).score) == list(check(grammar, words).score)


def test_the_bufia_format_reads_back(write):
    grammar = parse("*b{i u}\n*[αback][][-αback]", PARUPA[1])
    table = write("t.csv", export(grammar, "bufia-features"))
    assert compare(grammar, load(write("g", export(grammar, "bufia")), table))
    assert export(TRUE, "bufia", only="harmonic") == "[+back][-back]\n[-back][+back]\n"


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("*i...u", "ucla", "has a gap"),
        ("*{p a}", "ucla", "no features pick out"),
        ("tier t = p a\n*p p", "ucla", "no features pick out"),
        ("allow p a", "bufia", "only constraints"),
        ("tier v = [-low]\n*i u", "bufia", "--only"),
        ("*p i...u", "bufia", "not both"),
    ],
)
def test_a_format_refuses_what_it_cannot_express(text, kind, reason):
    with pytest.raises(BufiaError, match=reason):
        export(parse(text, PARUPA[1]), kind)


@pytest.mark.parametrize("seed", range(20))
def test_the_automaton_accepts_the_language(seed):
    reference = RandomGrammar.of(seed)
    rows = [line.split("\t") for line in export(parse(str(reference)), "att").splitlines()]
    moves = {(row[0], row[2]): row[1] for row in rows if row[1:]}
    for word in [(), *words_up_to("abc", 5)]:
        state = "0"
        for segment in word:
            state = moves.get((state, segment))
        assert ([state] in rows) == (bool(word) and not reference.broken(word))


def test_openfst_compiles_the_automaton(write):
    symbols = write("symbols", export(TRUE, "att-symbols"))
    command = [program("fstcompile"), f"--isymbols={symbols}", f"--osymbols={symbols}"]
    assert subprocess.run(
        [*command, write("a", export(TRUE, "att"))], capture_output=True, check=True
    ).stdout
