"""The report in one headless Chromium, used as a reader would use it."""

import random
import shutil
import subprocess
from itertools import count, product
from pathlib import Path

import pytest

from bufia_asp import check, learn, load, parse, report
from bufia_asp.factors.words import Words

PARUPA = "data/parupa.txt", "data/parupa.csv"
QUECHUA = "grammars/quechua.grammar"
ODD = ["<b>", '"', "\\", "=x", "</script>", "<!--", "$&{}", "ʃ", "é", "]]>", "__proto__"]
IPA = ["ˈpata˥", "ˈt͡sa˧˩", "paˈtaː", "ˈp t", "ᵐbaʰka", "a ts a ˩", "k aᵐ", "b ai . t í", "ɡi˥ka"]
FLAGS = ["--disable-gpu", "--disable-quic"]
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


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)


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
    texts += [text.strip("# ") for text in examples]
    assert set(assert_judges_as_check(page, grammar, texts)) == set(texts)


@pytest.mark.parametrize(
    ("grammar", "readable", "unreadable"),
    [
        (lambda: parse("segments a t s ts h sh\n*t s\n*a ts"), ["atsa", "t s"], ["tsh", "ax"]),
        (lambda: learn(IPA, ipa=True, k=1), ["pˈata˥", "p ˈa t a"], ["ˈpata", "a ˥ ˩", "˥"]),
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
        page.click(f"#keys >> text={segment}")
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
    rightmost = "Math.max(...[...document.all].map(each => each.getBoundingClientRect().right))"
    assert page.evaluate(rightmost) <= 320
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
    assert sorted(page.locator("#keys button").all_text_contents()) == sorted(ODD)
    assert page.inner_text("#verdict .headline .word").strip("# ") == " ".join(ODD)
    assert "on the tier <i>&_" in page.inner_text("#cell")
    assert page.evaluate("document.scripts.length") == 2
