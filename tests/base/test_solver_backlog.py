import threading

import pytest

from bufia_asp.base.solver import UnfinishedError
from bufia_asp.base.solver_backlog import Backlog


def squares(count):
    return (f"#show {n}**2." for n in range(count))


@pytest.mark.parametrize("count", [0, 1, 2, 25])
def test_answers_come_in_order(count):
    assert list(Backlog(squares(count))) == [[str(n * n)] for n in range(count)]


def test_it_works_before_it_is_asked():
    ended = threading.Event()

    def texts():
        yield from squares(10)
        ended.set()

    backlog = Backlog(texts())
    assert ended.wait(60)
    assert len(list(backlog)) == 10


def test_a_failure_to_make_a_program_reaches_the_caller():
    def texts():
        yield from squares(3)
        raise UnfinishedError("too many")

    with pytest.raises(UnfinishedError, match="too many"):
        list(Backlog(texts()))


def test_a_faulty_program_is_never_passed_over():
    with pytest.raises(RuntimeError, match="syntax error"):
        list(Backlog([*squares(3), "p(", *squares(3)]))


def test_closing_it_leaves_nothing_running():
    before, begun = set(threading.enumerate()), threading.Event()

    def endless():
        while True:
            begun.set()
            yield "p(0). p(N + 1) :- p(N)."

    backlog = Backlog(endless())
    assert begun.wait(60)
    backlog.close()
    assert set(threading.enumerate()) <= before
    assert list(Backlog(squares(3))) == [["0"], ["1"], ["4"]]
