import json
import os
import re
import signal
import subprocess
import sys
import time
from itertools import product

import pandas as pd
import pytest
from distributed import Client, LocalCluster
from scipy.stats import spearmanr

from bufia_asp import (
    BufiaError,
    check,
    evaluate,
    generate,
    learn,
    parse,
    read_words,
    resource,
    split,
    sweep,
    tune,
)
from bufia_asp.experiments.workers import outcomes
from tests.oracle import RandomGrammar, words_up_to

PARUPA = "data/parupa.txt", "data/parupa.csv"
TRUE = "grammars/parupa.grammar"


def test_evaluate_counts_and_blames(bufia, write):
    licit, illicit = write("l", "b a\np i\nt a\nb a x\n"), write("i", "p e\np u\n")
    arguments = [
        "evaluate",
        TRUE,
        "--licit",
        licit,
        "--illicit",
        illicit,
        "--training",
        write("t", "ba"),
    ]
    result = json.loads(bufia(*arguments, "--json").out)
    assert (result["precision"], result["recall"], result["f1"]) == (2 / 3, 1 / 2, 4 / 7)
    assert [(s["share"], s["unknown"], s["in_training"]) for s in result["sets"]] == [
        (0.5, 1, 1),
        (0.5, 0, 0),
    ]
    assert result["culprits"] == [
        {"constraint": "Labial: *#[-labial]", "rejects": 1, "example": "t a"}
    ]
    assert result["let_through"] == ["p u"]
    assert "the training words include 1 of" in bufia(*arguments).out


def test_evaluate_by_label(write):
    words = write("w", "b a\tgrammatical\nt a\tungrammatical\np a\tmarginal\np e\tmarginal\n")
    result = evaluate(TRUE, labelled=words)
    assert (list(result.to_frame().share), result.f1) == ([1, 0, 0.5], 1)


def test_the_correlation_is_spearmans():
    frame = pd.DataFrame(
        {"word": ["b a", "t a", "t e", "t t e", "p i", "b a"], "r": [5, 3, 4, 1, 2, 7]}
    )
    scores, result = check(TRUE, frame.word).score, evaluate(TRUE, ratings=frame)
    assert result.spearman == pytest.approx(spearmanr(scores[:5], [6, 3, 4, 1, 2]).statistic)
    assert result.spearman_by_row == pytest.approx(spearmanr(scores, frame.r).statistic)


@pytest.mark.parametrize("seed", range(15))
def test_no_single_change_improves_a_tuned_grammar(seed):
    grammar, truth = parse(str(RandomGrammar.of(seed, 8))), RandomGrammar.of(seed, 3)
    words = words_up_to("abc", 4)
    illicit = [w for w in words if truth.broken(w)] or words[:1]
    licit = [w for w in words if w not in illicit] or words[:1]

    def f1(kept):
        return evaluate(grammar.compiled.with_constraints(kept), licit, illicit).f1

    tuned, picked = (tune(grammar, licit, illicit, pick=pick) for pick in (False, True))
    kept = [tier.constraints for tier in tuned.compiled.tiers]
    for i, tier in enumerate(grammar.compiled.tiers):
        cuts = range(len(tier.constraints) + 1)
        curve = [f1([*kept[:i], tier.constraints[:cut], *kept[i + 1 :]]) for cut in cuts]
        assert tuned.compiled.tiers[i].tuning == pytest.approx(curve, abs=1e-4)
        assert len(kept[i]) == curve.index(max(curve))
    chosen = [tier.constraints for tier in picked.compiled.tiers]
    assert f1(chosen) >= f1(kept)
    for i, tier in enumerate(grammar.compiled.tiers):
        for constraint in tier.constraints:
            assert f1([*chosen[:i], {*chosen[i]} ^ {constraint}, *chosen[i + 1 :]]) <= f1(chosen)
    assert parse(str(tuned)) == tuned


def test_tuning_undoes_overfitting():
    grammar = learn(
        read_words(PARUPA[0]).spellings[:40],
        PARUPA[1],
        rank="expected",
        tiers=["all=[]", "v=[-low]"],
    )
    licit, illicit = generate(TRUE, 200).word, generate(TRUE, 25, balanced=True).word
    assert evaluate(grammar, licit, illicit).f1 < 0.8
    assert evaluate(tune(grammar, licit, illicit), licit, illicit).f1 > 0.95


def test_folds_part_the_words_and_keep_roots_together(bufia, write, tmp_path):
    words = [f"{a} {b} @ {c}" for a, b, c in product("ptkbd", "aeiou", "xyz")]
    folds = split(words, 5, root_end="@", seed=3)
    assert sorted(
        w for fold in folds for w in [*fold.dev.spellings, *fold.test.spellings]
    ) == sorted(words)
    for fold in folds:
        assert sum(len({word[:3] for word in part.spellings}) for part in fold) == 25
    assert split(words, 5, root_end="@", seed=3) == folds != split(words, 5, root_end="@")
    arguments = "split", write("w", "\n".join(words)), tmp_path / "out", "--root-end", "@"
    assert bufia(*arguments, "--seed", 3).status == 0
    assert read_words(tmp_path / "out/test4.txt").spellings == folds[4].test.spellings
    assert "holds other words" in bufia(*arguments).err


def test_a_list_whose_format_has_marks_of_its_own_is_split(bufia, write, tmp_path):
    words = [f"{a} {b} {c}" for a, b, c in product("ptk", "aiu", "mns")]
    listed = write("abc_latn_broad.tsv", "".join(f"{w.replace(' ', '')}\t{w}\n" for w in words))
    assert bufia("split", listed, tmp_path / "out", "--folds", 2).status == 0
    parts = (read_words(tmp_path / f"out/{name}0.txt") for name in ("train", "dev", "test"))
    assert sorted(word for part in parts for word in part.spellings) == sorted(words)
    assert "as they are" in bufia("split", listed, tmp_path / "other", "--merge", "p=t").err


@pytest.fixture
def study(write):
    write("bad.txt", "t a\np e\nb i\np i p u\n")
    words, table = (json.dumps(str(resource(name))) for name in PARUPA)
    return write(
        "study.toml",
        f"""folds = 3
        [corpora."=parupa $x^$"]
        words = {words}
        features = {table}
        illicit = "bad.txt"
        [settings]
        k = [2, 3, 9]
        feature-order = ["extension", "table"]""",
    )


def test_a_sweep_gives_a_tidy_table_with_failures_as_rows(study, tmp_path):
    table = sweep(study, tmp_path / "out")
    assert list(table.error.notna()) == list(table.k == 9)
    assert "lower -k" in table.error.dropna().iloc[0]
    train, _, test = split(PARUPA[0], 3)[0]
    assert table.f1[0] == pytest.approx(
        evaluate(learn(train, PARUPA[1], k=2), test, tmp_path / "bad.txt").f1
    )
    assert "\n'=parupa" in (tmp_path / "out/results.csv").read_text()
    assert (tmp_path / "out/results.png").read_bytes().startswith(b"\x89PNG")
    (tmp_path / "bad.txt").write_text("b a\n")
    assert sweep(study, tmp_path / "out").illicit_accepted[0] == 1 != table.illicit_accepted[0]


def test_a_pattern_names_many_corpora_and_gives_one_table_of_laws(write, tmp_path):
    write("open.csv", "word,kind\n" + "p a p a,x\np a,x\na a,y\n")
    write("closed.csv", "word,kind\n" + "p a p,x\n")
    write("empty.csv", "")
    study = write("s.toml", "[corpora.all]\ntrain = '*.csv'\nwhere = 'kind=x'\n[settings]\nk = 2")
    table = sweep(study, tmp_path / "out")
    assert list(table.corpus) == ["closed", "empty", "open"]
    assert list(table.error.notna()) == [False, True, False]
    laws = (tmp_path / "out/laws.csv").read_text()
    assert laws.startswith("corpus,fold,k,tier,law,gloss,classes,observed,expected\n")
    for corpus, last in (("closed", "a"), ("open", "p")):
        assert re.search(f"^{corpus},.*no word ends in /{last}/", laws, re.MULTILINE)


def test_a_killed_sweep_resumes(study, tmp_path):
    command = [
        sys.executable,
        "-m",
        "bufia_asp",
        "sweep",
        study,
        "-o",
        tmp_path / "out",
        "--workers=1",
    ]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        while not (done := list(tmp_path.glob("out/runs/*.json"))):
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGKILL)
    before = done[0].stat().st_mtime_ns
    assert sweep(study, tmp_path / "out").equals(sweep(study, tmp_path / "fresh"))
    assert done[0].stat().st_mtime_ns == before


def test_a_job_that_kills_its_process_fails_alone():
    results = dict(outcomes(lambda n: os._exit(1) if n == 1 else n, [(0,), (1,), (2,)], "job"))
    assert (results[0], results[2]) == (0, 2)
    assert isinstance(results[1], Exception)


def test_a_cluster_gives_the_local_table_even_when_a_worker_dies(study, tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        command = [sys.executable, "-m", "bufia_asp", "sweep", study, "-o", tmp_path / "far"]
        with subprocess.Popen([*command, "--scheduler", cluster.scheduler_address]) as process:
            while not all(client.processing().values()):
                assert process.poll() is None
                time.sleep(0.01)
            os.kill(victim, signal.SIGKILL)
        assert process.returncode == 0
    sweep(study, tmp_path / "near")
    assert (tmp_path / "far/results.csv").read_text() == (tmp_path / "near/results.csv").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("folds = ", "not TOML"),
        ("[corpora.a]\nwords = 'x'\n[settings]\nauto = 'false'", "unquoted"),
        ("[corpora.a]\ntrain = '*.none'", "no file matches"),
        ("fold = 3", "did you mean 'folds'"),
        ("[corpora.a]\nfeatures = 'x'", "either words"),
        ("[corpora.a]\nwords = 'x'\n[settings]\nrnak = 1", "did you mean 'rank'"),
    ],
)
def test_a_bad_study(text, message, write, tmp_path):
    with pytest.raises(BufiaError, match=message):
        sweep(write("s.toml", text), tmp_path / "out")
