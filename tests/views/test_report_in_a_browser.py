"""The report in one headless Chromium, used as a reader would use it."""

import random
import re
import subprocess
from itertools import count, product
from pathlib import Path

import pytest

from bufia_asp import check, learn, load, parse, report
from bufia_asp.factors.words import Words
from tests.conftest import program

PARUPA = "data/parupa.txt", "data/parupa.csv"
QUECHUA = "grammars/quechua.grammar"
ODD = ["<b>", '"', "\\", "=x", "</script>", "<!--", "$&{}", "ʃ", "é", "]]>", "__proto__"]
IPA = ["ˈpata˥", "ˈt͡sa˧˩", "paˈtaː", "ˈp t", "ᵐbaʰka", "a ts a ˩", "k aᵐ", "b ai . t í", "ɡi˥ka"]
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}

# What the page shows for each of some texts, once it is typed.
TYPING = """texts => texts.map(text => {
    typed.value = text;
    typed.dispatchEvent(new Event("input"));
    const headline = document.querySelector("#verdict .headline");
    return headline && {
        segments: headline.firstChild.textContent.split(" ").filter(symbol => symbol !== "#"),
        accepted: headline.querySelector("b").textContent === "accepted",
        numbers: [...document.querySelectorAll("#verdict a")].map(link => +link.hash.slice(2)),
    };
})"""


@pytest.fixture(scope="module")
def tabs(browser):
    return {"desk": browser.new_page(), "phone": browser.new_page(**PHONE)}


@pytest.fixture
def opened(tabs, tmp_path):
    errors, numbers = [], count()

    def open_page(html, device="desk"):
        path = tmp_path / f"{next(numbers)}.html"
        path.write_text(html, encoding="utf-8")
        tabs[device].on("pageerror", lambda error: errors.append(error))
        tabs[device].goto(path.as_uri())
        return tabs[device]

    yield open_page
    assert not errors


@pytest.fixture(scope="module")
def quechua():
    path = Path(__file__).parents[2] / QUECHUA
    return report(path, ["q e p a @", "k i t a @", "q i p a @", "m a w k a @"])


def listed(page):
    return [int(text) for text in page.locator("#rows .no").all_text_contents()]


def names(page, query):
    page.fill("#search", query)
    return page.locator("#rows .label b").all_text_contents()


def cell(page, pair):
    return page.locator(f'.bands td[title^="{pair}:"]').first


def assert_judges_as_check(page, grammar, texts):
    """Whatever the page judges, it judges as `check` does. Gives those texts."""
    shown = {
        text: said for text, said in zip(texts, page.evaluate(TYPING, texts), strict=True) if said
    }
    labels = grammar.compiled.negative.labels
    for spaced in (False, True):
        some = [text for text in shown if (" " in text) == spaced]
        for text, row in zip(some, check(grammar, some).itertuples(), strict=True):
            said = shown[text]
            assert said["accepted"] == row.accepted, text
            assert "; ".join(labels[n - 1] for n in sorted(said["numbers"])) == row.violated, text
    return shown


GRAMMARS = {
    **{
        name: lambda name=name: load(f"grammars/{name}.grammar")
        for name in ("nati", "one_stress", "quechua", "toy", "ocp_place", "tone_plateauing")
    },
    "syllables": lambda: load("grammars/english_syllables.grammar"),
    "auto": lambda: learn(*PARUPA, auto=True),
    "positive": lambda: learn(*PARUPA, k=2, positive=True),
    "precedence": lambda: learn(*PARUPA, k=2, model="precedence"),
}


@pytest.mark.parametrize("name", GRAMMARS)
def test_a_typed_word_gets_the_verdict_of_check(name, opened):
    grammar, chance = GRAMMARS[name](), random.Random(0)
    page = opened(report(grammar))
    words = [chance.choices(grammar.table.segments, k=chance.randint(2, 7)) for _ in range(100)]
    texts = [" ".join(word) for word in words]
    texts += page.evaluate("data.maps[0].cells.map(cell => cell.made).filter(Boolean).slice(-50)")
    examples = page.locator("#rows .word").all_text_contents()
    texts += [text.lstrip("*").strip("# ") for text in examples]
    assert set(assert_judges_as_check(page, grammar, texts)) == set(texts)


@pytest.mark.parametrize(
    ("grammar", "readable", "unreadable"),
    [
        (lambda: parse("segments a t s ts h sh\n*t s\n*a ts"), ["atsa", "t s"], ["tsh", "ax"]),
        (lambda: learn(IPA, ipa=True, k=1), ["pˈata˥", "p ˈa t a", "ˈpata"], ["a ˥ ˩", "˥"]),
        (lambda: learn(IPA, ipa=True, k=1, breaks=True), ["p a . t a"], ["p a .", "p a . . t a"]),
        (lambda: learn(IPA, ipa=True, k=1, stress=False, tone_marks=False), ["pata"], ["pa˥"]),
    ],
)
def test_a_word_is_split_as_check_splits_it_or_not_at_all(grammar, readable, unreadable, opened):
    grammar, chance = grammar(), random.Random(0)
    segments = grammar.table.segments
    words = [chance.choices(segments, k=chance.randint(3, 5)) for _ in range(200)]
    joined = ["".join(word) for word in [*product(segments, repeat=2), *words]]
    shown = assert_judges_as_check(opened(report(grammar)), grammar, joined + readable + unreadable)
    assert set(readable) <= shown.keys()
    assert not set(unreadable) & shown.keys()
    corpus = grammar.compiled.read(Words(list(shown)))
    assert [corpus.spell(word).split() for word in range(len(corpus))] == [
        said["segments"] for said in shown.values()
    ]


def test_violations_are_marked_and_segments_can_be_picked(opened):
    page = opened(report("grammars/parupa.grammar"))
    page.fill("#typed", "pida")
    for segment in "kut":
        page.click(f".keys >> text={segment}")
    assert "is rejected: it breaks 2 laws" in page.inner_text("#verdict .headline")
    marks = [each.locator("mark").all_inner_texts() for each in page.locator(".violation").all()]
    assert marks == [["t", "#"], ["i", "u"]]


def test_search_is_by_segment_feature_or_sequence(quechua, opened):
    page = opened(quechua)
    assert names(page, "w") == ["ThreeInRow", "Initial", "Final", "Round"]
    assert "Onset" not in names(page, "q")  # The name of no tier or feature makes a match.
    assert names(page, "+spread,+stop") == names(page, "[+stop, +spread]") == ["LateAspirate"]
    assert names(page, "−mid") == ["LowerAfter", "LowerBefore"]
    assert names(page, "q i") == names(page, "qi") == names(page, "[+uvular] i") == ["LowerAfter"]
    assert names(page, "q a k") == names(page, "on c-dorsal") == ["Dorsals"]
    assert names(page, "w{o u}") == ["Round"]
    assert names(page, "# V") == ["Initial"]
    assert names(page, "Vowel Vowel") == names(page, "hiatus") == names(page, "1") == ["NoHiatus"]
    assert names(page, "uvul") == []
    assert "0 of 14" in page.inner_text("#found")


def test_back_restores_a_search_and_applies_it(quechua, opened):
    page = opened(quechua)
    page.fill("#search", "q i")
    page.click('#patterns a[href="#c1"]')
    assert (page.input_value("#search"), len(listed(page))) == ("", 14)
    assert page.evaluate("document.activeElement.id") == "c1"
    page.go_back()
    assert (page.input_value("#search"), listed(page)) == ("q i", [7])
    page.goto("about:blank")
    page.go_back()
    assert (page.input_value("#search"), listed(page)) == ("q i", [7])


def test_a_cell_leads_to_its_constraints_by_mouse_and_keyboard(quechua, opened):
    page = opened(quechua)
    cell(page, "q e").click()
    assert "q e is in 1 word. q e p a @" in " ".join(page.inner_text("#cell").split())
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert "q i is banned, but is in 1 word" in page.inner_text("#cell")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "LowerAfter" in page.inner_text(":focus")
    assert page.url.endswith("#c7")


def test_a_phone_does_not_scroll_sideways_and_takes_a_touch(quechua, opened):
    page = opened(quechua, "phone")
    page.fill("#typed", "q i " * 20)
    page.tap("text=Next to each other")
    cell(page, "q u").tap()
    assert "LowerAfter" in page.inner_text("#cell")
    rightmost = "all => Math.max(...all.map(each => each.getBoundingClientRect().right))"
    assert page.locator("body :not(.scroller *)").evaluate_all(rightmost) <= 320
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_portrait_print_loses_nothing(opened):
    segments = [f"x{number}" for number in range(45)]
    text = "\n".join([f"segments {' '.join(segments)}", *(f"*{s} x0" for s in segments)])
    page = opened(report(parse(text), [["x1", "x2", "x44", "x0"]]))
    assert (len(listed(page)), page.inner_text("#more")) == (40, "Show all 45")
    command = [program("pdftotext"), "-raw", "-", "-"]
    printed = subprocess.run(command, input=page.pdf(format="A4"), capture_output=True, check=True)
    text = printed.stdout.decode()
    maps, constraints = text.split("Next to each other")[1].split("All the constraints")
    assert maps.count("○") + maps.count("×") == 46 * 46 - 6  # Five are attested, and # # is blank.
    assert "*x44 x0" in constraints
    assert "x1x2x44x0" in "".join(constraints.split())
    assert len(listed(page)) == 40


def test_the_list_is_ordered_on_request(opened):
    page = opened(report(parse("segments a b\n*a a\n*b b"), ["a a", "b b", "a b b"]))
    page.select_option("#order", "exceptions")
    assert listed(page) == [2, 1]


def test_users_text_stays_text(opened):
    table = {s: {"=<i>_%": "+-"[i % 2], "back": "+-0"[i % 3]} for i, s in enumerate(ODD)}
    words = [ODD[:3], ODD[3:7], ODD[7:], ODD[:1], ODD[:1]]
    grammar = learn(words, table, k=2, ignore=1, tiers={"<i>&_": ODD[:6]})
    page = opened(report(grammar, words, title="<i>"))
    page.fill("#typed", " ".join(ODD))
    page.click("text=On the tier <i>&_,")
    page.locator(".bands td").last.click()
    assert page.inner_text("h1") == "<i>"
    assert sorted(page.locator(".keys button").all_text_contents()) == sorted(ODD)
    assert page.inner_text("#verdict .headline .word").strip("# ") == " ".join(ODD)
    assert "on the tier <i>&_" in page.inner_text("#cell")
    assert page.locator("script:not([type])").count() == 1
    assert (
        page.locator(
            "main i", has_not_text=re.compile("Observed|xpected|size|andidates|Factors")
        ).count()
        == 0
    )


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    """A list with spellings, whose grammar has 15 exceptions, one of them listed twice."""
    onsets = ["ɡ r", "p r", "t r", "z b", "t͡s", "ʃ", "k", "b", "t", "s"]
    words = [f"{o} {v} {rest}" for o in onsets for v in ("a", "aː", "o") for rest in ("m", "d a")]
    words += [f"b n {v} {c} a" for v in ("a", "aː", "o") for c in "kbtsm"]
    words += ["k r̩ k", "t o u̯ k a", "b n a k a"]
    path = tmp_path_factory.mktemp("lexicon") / "words.tsv"
    rows = [f"word{words.index(word)}\t{word}\n" for word in words]
    path.write_text("spelling\tipa\n" + "".join(rows), encoding="utf-8")
    text = str(learn(path, ipa=True, k=1, n=1)) + "\nOCP: *#b n\n*[-sonorant,+voice]#\n"
    return parse(text), report(parse(text), path)


def test_the_box_reads_what_check_reads_and_names_what_it_cannot(lexicon, opened):
    grammar, html = lexicon
    page = opened(html)
    texts = ["gram", "ba:ba", "/zbat/", "ba.ba", "b a: b a"]
    assert set(assert_judges_as_check(page, grammar, texts)) == set(texts)
    page.fill("#typed", "baxa")
    assert "x is not among the segments" in page.inner_text("#verdict")
    page.fill("#typed", "tsama")
    page.click("text=Read it as t͡s")
    assert page.inner_text("#verdict .headline .word") == "t͡s a m a"


def test_a_key_types_at_the_caret(lexicon, opened):
    page = opened(lexicon[1])
    page.click(".keys >> text=ʃ")
    page.keyboard.type("koda")
    assert page.inner_text("#verdict .headline .word") == "ʃ k o d a"
    page.keyboard.press("ArrowLeft")
    page.click(".keys >> text=ʃ")
    assert page.input_value("#typed") == "ʃkodʃa"


def test_exceptions_are_all_listed_with_their_spellings(lexicon, opened):
    page = opened(lexicon[1])
    row = page.locator("#rows li", has_text="OCP")
    assert "observed 16 times in 15 distinct words" in row.inner_text()
    row.locator(".exceptions summary").click()
    row.get_by_text("Show more").click()
    assert row.locator("tbody td:last-child").all_inner_texts() == [
        f"word{number}" for number in range(60, 75)
    ]
    page.fill("#typed", "bnaka")
    assert "It is a word of the list (word60)" in page.inner_text("#verdict")


def test_clusters_are_rows_to_sort_filter_and_copy(lexicon, opened):
    page = opened(lexicon[1])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table = page.locator(".table", has=page.locator('[aria-label="initial clusters"]'))
    assert table.locator("tr:has(a) td:first-child").all_inner_texts() == ["b n"]
    table.get_by_role("button", name="cluster").click()
    assert table.locator("td:first-child").all_inner_texts() == ["b n", "ɡ r", "p r", "t r", "z b"]
    table.get_by_role("button", name="Copy").click()
    table.get_by_text("Copied 5 rows").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert [line.split("\t")[:2] for line in copied[:2]] == [["cluster", "words"], ["b n", "15"]]
    page.fill('[aria-label="Filter features"]', "t͡s")
    assert page.locator("#features tbody td:first-child").all_inner_texts() == ["t͡s"]


def test_a_query_is_read_as_it_is_meant_and_says_how(lexicon, opened):
    page = opened(lexicon[1])

    def found(query):
        page.fill("#search", query)
        return page.locator("#rows .label code").all_text_contents()

    devoicing = "*[-sonorant,+voice]#"
    assert found("[-son,+voi]#") == found("g") == found("/ɡ/") == [devoicing]
    assert "was read as the segment ɡ" in page.inner_text("#found")
    assert devoicing in found("voiced stop")
    assert found("ocp") == found("OCP") == ["*# b n"]


def test_a_starred_example_is_copied_with_its_star(quechua, opened):
    page = opened(quechua)
    selected = "word => (getSelection().selectAllChildren(word), getSelection().toString())"
    assert page.locator("#rows .word").first.evaluate(selected).startswith("*")


def test_a_link_to_a_constraint_opens_on_it_in_a_new_tab(opened):
    segments = [f"x{number}" for number in range(45)]
    text = "\n".join([f"segments {' '.join(segments)}", *(f"*{s} x0" for s in segments)])
    page = opened(report(parse(text)))
    for number in (29, 43):
        address = f"{page.url.split('#')[0]}#c{number}"
        page.goto("about:blank")
        page.goto(address)
        assert page.evaluate("document.activeElement.id") == f"c{number}"
        assert 0 <= page.locator(f"#c{number}").bounding_box()["y"] < 720


def test_the_charts_say_what_the_laws_take_for_a_vowel(lexicon, opened):
    page = opened(lexicon[1])
    assert "1 syllabic consonant and 1 non-syllabic vowel" in page.inner_text(".brief")
    assert "r̩" not in page.locator(".chart").first.inner_text()
    assert "u̯" not in page.locator(".chart").last.inner_text()
