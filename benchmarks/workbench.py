"""How soon the workbench answers, from the keystroke to the drawn page, in Chromium.

python -m benchmarks.workbench WORDS [OPTIONS OF bufia open]
"""

import shutil
import subprocess
import sys
import time
from statistics import median

from playwright.sync_api import Page, sync_playwright

CONSTRAINTS = {
    "few words": "*[-sonorant,+voice]#",
    "with a variable": "*[-sonorant,αvoice][-sonorant,-αvoice]",
    "at a distance": "*[+nasal]...[+nasal]",
    "in a coda": "*[+sonorant] in coda",
    "nearly every word": "*V",
}
RUNS = 5

# Types the text, and gives the seconds until each of these panels has its reply on the screen.
_TYPING = """async ([field, text, jobs]) => {
    const start = performance.now();
    const seconds = [];
    byId(field).value = text;
    byId(field).dispatchEvent(new Event("input", { bubbles: true }));
    for (const job of jobs) {
        const panel = document.querySelector(`[data-job=${job}]`);
        while (panel.ariaBusy) await new Promise(requestAnimationFrame);
        if (panel.querySelector(".warning")) throw new Error(panel.textContent);
        seconds.push((performance.now() - start) / 1000);
    }
    return seconds;
}"""


def seconds_until_idle(page: Page) -> float:
    start = time.perf_counter()
    page.wait_for_timeout(50)
    page.locator("[aria-busy]").first.wait_for(state="detached")
    return time.perf_counter() - start


def typing(page: Page, field: str, text: str, jobs: list[str]) -> str:
    """The spaces make each run a new question, whose reply the server has not kept."""
    runs = [page.evaluate(_TYPING, [field, text + " " * run, jobs]) for run in range(RUNS)]
    medians = map(median, zip(*runs, strict=True))
    return ", ".join(f"{job} {seconds:.2f} s" for job, seconds in zip(jobs, medians, strict=True))


def measure(page: Page) -> None:
    start = time.perf_counter()
    page.click("text=Go on to the grammar")
    print(f"reading and learning: {time.perf_counter() - start:.1f} s")
    print(f"the laws and their proof: {seconds_until_idle(page):.1f} s")
    for name, constraint in CONSTRAINTS.items():
        print(f"{name}: {typing(page, 'constraint', constraint, ['matches', 'statistics'])}")
    word = page.locator("[data-job=matches] td").first.inner_text()
    page.locator(".laws input").first.click()
    page.get_by_text("What the edits change").wait_for()
    print(f"all that follows from switching a law off: {seconds_until_idle(page):.1f} s")
    for view in ("typos", "nonce", "report", "try"):
        page.click(f"nav [href='#{view}']")
        print(f"the view '{view}': {seconds_until_idle(page):.1f} s")
    print(f"a word: {typing(page, 'typed', word, ['judged'])}")


def main() -> None:
    command = [sys.executable, "-m", "bufia_asp", "open", *sys.argv[1:], "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page()
                page.set_default_timeout(300_000)
                page.goto(server.stdout.readline())
                measure(page)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
