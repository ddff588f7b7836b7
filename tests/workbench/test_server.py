"""Who may call the workbench, what it reads, and how it ends."""

import time
from urllib.parse import urlsplit

import psutil
import pytest

from tests.conftest import ROOT
from tests.workbench.running import running

RULES = (ROOT / "encodings/models/successor.lp").read_text() + "p(0). p(X + 1) :- p(X)."
RUNAWAY = "".join(f"model |{line}\n" for line in RULES.splitlines()) + "*a a"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workbench")


@pytest.fixture(scope="module")
def server(folder):
    """Its browser is a script that notes the address that it is given."""
    (folder / "words.csv").write_text("a,b\nt a,p i\nk a,p u\n")
    (folder / "my.grammar").write_text("% Mine.\n*[+nasal]#\n*V V  % No hiatus.\n")
    (folder / "browser").write_text(
        f'#!/bin/sh\necho "$1" > {folder}/.a; mv {folder}/.a {folder}/a\n'
    )
    (folder / "browser").chmod(0o700)
    (folder / "temporary").mkdir()
    arguments = folder / "words.csv", "--column", "b", "--header", "--ipa"
    environment = {"BROWSER": str(folder / "browser"), "TMPDIR": str(folder / "temporary")}
    with running(*arguments, "--grammar", folder / "my.grammar", **environment) as server:
        yield server


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_it_is_for_this_computer_and_for_whoever_has_the_token(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    page = f"/?{server.parts.query}"
    assert server.request("GET", page).status == 200
    assert server.request("GET", page, Host="example.org").status == 400
    for target in ("/", "/?token=", "/?token=%C3%A9", page[:-1]):
        assert server.request("GET", target).status == 403
    for name in ("state", "matches", "upload/words", "cancel/proof"):
        assert server.request("POST", f"/{name}", "{}").status == 403
    assert "default-src 'none'" in server.request("GET", page).headers["Content-Security-Policy"]


def test_the_browser_gets_an_address_that_works_once(server, folder):
    assert eventually((folder / "a").exists)
    query = urlsplit((folder / "a").read_text().strip()).query
    assert server.parts.query not in query
    assert server.request("GET", f"/?{query}").headers["Location"] == f"/?{server.parts.query}"
    assert server.request("GET", f"/?{query}").status == 403


def test_a_grammar_opens_with_its_comments_and_a_mended_list_is_read_again(server, folder):
    (folder / "words.csv").write_text("a,b\nt a,p i\nk a,m u m\n")
    assert server.outcome("opened")["state"]["text"].endswith("*V V  % No hiatus.\n")
    assert "1 word of 2 breaks" in server.outcome("matches", constraint="*m#", tier="")["html"]
    (folder / "words.csv").write_text("a,b\nt a,p i m\nk a,m u m\n")
    assert "2 words of 2 break" in server.outcome("matches", constraint="*m#", tier="")["html"]

    (folder / "my.grammar").write_text("segments p i m u\nfeature nasal = +{m}\n*m#\n")
    assert not server.post("state")["state"]["has"]["grammar"]
    assert server.outcome("opened")["state"]["file"] == "my.grammar"
    assert "refuted" in server.outcome("proof")["html"]
    assert "already" in server.outcome("added", constraint="*m #", tier="")["html"]


def test_nothing_that_is_typed_is_taken_for_a_file(server, folder):
    (folder / "other.lp").write_text("tier secret = p\n*p p\n")
    other = str(folder / "other.lp")
    server.outcome("opened")
    for reply in (
        server.outcome("matches", constraint=other, tier=""),
        server.outcome("matches", constraint="*p", tier=other),
        server.outcome("choose", option="model", value=other),
        server.outcome("choose", option="features", value=other),
    ):
        assert reply["place"]
        assert "secret" not in reply["html"]


def test_a_runaway_model_is_cancelled_and_ctrl_c_leaves_nothing(server, folder):
    server.outcome("sample", name="Vowel harmony")
    server.outcome("learned", method="none")
    server.post("edit", text=RUNAWAY)
    assert "progress" in server.post("proof")
    server.post("cancel/proof")
    server.post("undo")
    assert "proved" in server.outcome("proof")["html"]

    server.post("redo")
    assert "progress" in server.post("proof")
    processes = psutil.Process(server.process.pid).children(recursive=True)
    assert "Traceback" not in server.interrupt()
    assert eventually(lambda: not any(map(is_alive, processes)))
    assert not list((folder / "temporary").iterdir())


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("name", ["-", "data", "absent.txt"])
def test_what_is_no_file_is_refused_at_once(name, bufia):
    result = bufia("open", name, "--no-browser")
    assert (result.status, result.out) == (2, "")
    assert "this is no file" in result.err
