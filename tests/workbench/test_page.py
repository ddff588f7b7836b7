"""The workbench in a headless Chromium, held against the commands that it shows."""

import csv
import io
import shlex

import pytest

from bufia_asp import check, load
from tests.conftest import ROOT
from tests.workbench.running import running

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)
HARMONY = "*[αback][-αback]"


@pytest.fixture(scope="module")
def tab(browser):
    with running("--no-browser") as server:
        page = browser.new_page()
        page.set_default_timeout(60_000)
        page.goto(server.address)
        yield page


@pytest.fixture
def page(tab):
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.set_viewport_size({"width": 1280, "height": 800})
    go(tab, "words")
    yield tab
    assert not errors


@pytest.fixture
def parupa(page):
    """The sample, as it is learned."""
    if not page.locator("#materials", has_text="data/parupa.txt").count() or is_edited(page):
        page.click("text=Vowel harmony")
    expect(panel(page, "preview")).to_contain_text("-o parupa.grammar")
    expect(page.locator("div[data-needs=edits]")).to_have_attribute("hidden", "")
    go(page, "grammar")
    return page


@pytest.fixture
def run(bufia, tmp_path):
    """Runs the command that a panel shows, with the grammar that the page gives."""

    def run_shown(page, job):
        text = panel(page, job).locator(".command").last.text_content().split("\n")[-1]
        path = saved(page, page.locator("#save"), tmp_path)
        arguments = shlex.split(text.partition(" -o ")[0])[1:]
        return bufia(*(path if each == path.name else each for each in arguments))

    return run_shown


def is_edited(page):
    return page.locator("div[data-needs=edits]").get_attribute("hidden") is None


def go(page, view):
    page.click(f"nav [href='#{view}']")


def panel(page, job):
    return page.locator(f"[data-job={job}]")


def saved(page, button, folder):
    with page.expect_download() as download:
        button.click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def table(page, job, folder):
    path = saved(page, panel(page, job).get_by_role("button", name="CSV").first, folder)
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def rows(result):
    return list(csv.DictReader(io.StringIO(result.out), delimiter="\t"))


def give(page, kind, name, content):
    data = content.encode() if isinstance(content, str) else content
    page.set_input_files(f"#{kind}-file", {"name": name, "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#materials")).to_contain_text(name)


def test_a_constraint_is_held_against_the_words_as_it_is_typed(parupa, run, tmp_path):
    parupa.fill("#constraint", "*p [+hihg]")
    expect(panel(parupa, "matches")).to_contain_text("did you mean 'high'?")
    assert parupa.locator(".backdrop mark").all_text_contents() == ["+hihg"]

    parupa.fill("#constraint", "*p [+high]")
    lines = (ROOT / "data/parupa.txt").read_text().splitlines()
    having = [line for line in lines if "p i" in line or "p u" in line]
    expect(panel(parupa, "matches")).to_contain_text(f"{len(having)} words of 600 break it")
    expect(panel(parupa, "matches")).to_contain_text("{p} {i u}")
    assert not parupa.locator(".backdrop").count()
    assert [row["segments"] for row in table(parupa, "matches", tmp_path)] == having
    assert [row["segments"] for row in rows(run(parupa, "matches"))] == having
    [row] = rows(run(parupa, "statistics"))
    figures = f"observed {row['observed']} expected {float(row['expected']):.1f}"
    expect(panel(parupa, "statistics")).to_contain_text(figures)

    parupa.click(f".law >> text={HARMONY}")
    expect(panel(parupa, "matches")).to_contain_text("non-low vowels agree in backness")
    assert rows(run(parupa, "statistics"))[0]["observed"] == "0"


def test_the_other_views_give_what_their_commands_give(parupa, run, tmp_path):
    for view, job in (("typos", "typos"), ("nonce", "nonce")):
        go(parupa, view)
        assert table(parupa, job, tmp_path) == rows(run(parupa, job))
    latex = saved(parupa, panel(parupa, "nonce").get_by_text("LaTeX"), tmp_path)
    assert r"\begin{longtable}" in latex.read_text(encoding="utf-8")

    go(parupa, "try")
    parupa.fill("#typed", "/pirati/\npixa\npirat")
    parupa.click(".keys:visible >> text=u")
    expect(panel(parupa, "judged")).to_contain_text("piratu is rejected")
    judged = parupa.locator(".judged").all()
    assert "pirati is accepted" in judged[0].inner_text()
    assert "unknown symbol 'x'" in judged[1].inner_text()
    assert judged[2].locator("mark").all_inner_texts() == ["i", "u"]
    [row] = check(saved(parupa, parupa.locator("#save"), tmp_path), ["piratu"]).itertuples()
    expect(judged[2]).to_contain_text(f"syllables {row.syllables} score {row.score:.2f}")

    go(parupa, "report")
    parupa.fill("#search", "harmony")
    assert parupa.locator("#rows .label code").all_inner_texts() == [HARMONY]
    offline = saved(parupa, parupa.get_by_text("works offline"), tmp_path)
    assert run(parupa, "live_report").out == offline.read_text(encoding="utf-8")


def test_edits_have_consequences_and_survive_a_reload_and_are_undone(parupa, run, tmp_path):
    learned = parupa.input_value("#text")
    parupa.fill("#constraint", "*p u")
    parupa.fill("#tier", "")
    expect(panel(parupa, "matches")).to_contain_text("{p} {u}")
    parupa.click("#add")
    having = [x for x in (ROOT / "data/parupa.txt").read_text().splitlines() if "p u" in x]
    expect(panel(parupa, "changed_words")).to_contain_text(f"{len(having)} words of the list are")
    assert [row["word"] for row in table(parupa, "changed_words", tmp_path)] == having
    expect(panel(parupa, "comparison")).to_contain_text("It is stricter")

    parupa.get_by_label(f"In force: {HARMONY}").press("Space")
    expect(panel(parupa, "comparison")).to_contain_text("accepts some words that the original")
    expect(parupa.locator(".off input")).to_be_focused()
    assert load(saved(parupa, parupa.locator("#save"), tmp_path)).accepts("piratu")

    parupa.click("text=Edit its text")
    edited = parupa.input_value("#text")
    parupa.fill("#text", edited + "*[+nasl]\n")
    parupa.reload()
    expect(panel(parupa, "laws")).to_contain_text(f"line {len(edited.splitlines()) + 1}:")
    assert parupa.input_value("#constraint") == "*p u"
    parupa.click("text=Go to that line")
    assert parupa.locator("#editing mark").all_text_contents() == ["+nasl"]
    parupa.fill("#text", edited + "*i\n")
    expect(panel(parupa, "proof")).to_contain_text("refuted")
    assert run(parupa, "proof").status == 1

    while (text := parupa.input_value("#text")) != learned:
        parupa.click("text=Undo")
        expect(parupa.locator("#text")).not_to_have_value(text)
    expect(panel(parupa, "proof")).not_to_contain_text("refuted")
    parupa.click("text=Redo")
    expect(panel(parupa, "laws")).to_contain_text(f"{len(having)} words against it")


def test_the_readers_questions_are_choices(page):
    page.click("text=Vowel harmony")
    lines = [
        "language,one,two,gloss",
        "Upper,t a,p a,café",
        "Upper,k a,b é Q,tea",
        "Lower,m a,n a,x",
    ]
    give(page, "words", "слова.csv", "\n".join(lines).encode("cp1252"))
    preview = panel(page, "preview")
    expect(preview).to_contain_text("слова.csv, line 2: this line is not UTF-8")
    for choice in ("for Western Europe", "Column two, as in “p a”", "Upper", "Leave out 1 of"):
        preview.get_by_role("button", name=choice).click()
    options = "--column two --where language=Upper --skip-unknown"
    expect(preview.locator(".command")).to_contain_text(options)
    assert preview.locator("td").all_inner_texts() == ["2", "p a", "p a", "Upper", "t a", "café"]
    page.click("text=--skip-unknown")
    expect(preview).to_contain_text("unknown symbols")


def test_a_table_that_is_given_before_its_list_is_kept(page):
    page.click("text=Vowel harmony")
    give(page, "features", "mine.csv", "segment,vowel\nP,-\nA,+\n")
    give(page, "words", "mine.txt", "P A\nP A P A\n")
    expect(panel(page, "preview")).to_contain_text("bufia learn mine.txt mine.csv --auto")


def test_a_file_is_taken_though_the_page_changed_while_it_was_being_chosen(page):
    picker = page.wait_for_selector("#features-file", state="attached")
    page.click("text=Final devoicing")
    expect(page.locator("#materials")).to_contain_text("data/devoicing.csv")
    picker.evaluate(
        """picker => {
            const chosen = new DataTransfer();
            chosen.items.add(new File(["segment,vowel"], "late.csv"));
            picker.files = chosen.files;
            picker.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
    )
    expect(page.locator("#materials")).to_contain_text("late.csv")
    page.click("[aria-label='Put away late.csv']")
    expect(page.locator("#materials")).not_to_contain_text("late.csv")


def test_a_dropped_file_can_name_no_other(page):
    metadata = """{"tables": [{"dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#FormTable",
        "url": "PATH"}]}""".replace("PATH", str(ROOT / "data/parupa.txt"))
    dropped = page.evaluate_handle(
        """text => {
            const files = new DataTransfer();
            files.items.add(new File([text], "metadata.json"));
            return files;
        }""",
        metadata,
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    expect(panel(page, "preview")).to_contain_text("only names the table of forms; give parupa.txt")


def test_users_text_stays_text_even_on_a_narrow_dark_screen(page, tmp_path):
    odd = "</script><img src=x>"
    page.click("text=Vowel harmony")
    give(page, "words", "<img>.tsv", f"ipa\t<img>\np a\t{odd}\nt a\t=1+1\n")
    give(page, "grammar", "<img>.grammar", f'segments p t a "<img>"\n"{odd}": *t a\n*p a\n')
    expect(panel(page, "preview")).to_contain_text("Go on to the grammar")
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.evaluate("constraint.value = '*a'; tier.value = ''; typed.value = 'pa\\nta'")
    for view in ("words", "try", "typos", "report", "grammar"):
        go(page, view)
        expect(page.locator(f"[data-view={view}]")).to_contain_text(odd, use_inner_text=True)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert [row["<img>"] for row in table(page, "matches", tmp_path)] == [odd, "'=1+1"]
    assert not page.locator("img").count()
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 25, 28)"
