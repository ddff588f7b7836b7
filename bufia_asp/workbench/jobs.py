"""All that the page can ask for, by name. This runs in a worker's process."""

from collections.abc import Callable
from traceback import format_exc
from typing import Any

from bufia_asp.base.errors import BufiaError
from bufia_asp.workbench import asking, beginning, downloads, revising, trying
from bufia_asp.workbench.replies import Reply, refusal
from bufia_asp.workbench.revisions import Revision

# Three workers, so that an answer to a keystroke never waits for a proof.
_BY_WORKER: list[list[Callable[..., Reply]]] = [
    [asking.matches, trying.keys, trying.judged, revising.switch, downloads.table_file],
    [beginning.preview, revising.laws, asking.statistics, asking.added, trying.explained],
    [
        *(beginning.learned, beginning.opened, trying.typos, trying.nonce),
        *(revising.changed_words, revising.comparison, revising.proof),
        *(downloads.live_report, downloads.report_file),
    ],
]
WORKER_OF = {job.__name__: worker for worker, jobs in enumerate(_BY_WORKER) for job in jobs}
_JOBS = {job.__name__: job for jobs in _BY_WORKER for job in jobs}


def reply_to(name: str, revision: Revision, arguments: dict[str, Any]) -> Reply:
    try:
        return _JOBS[name](revision, **arguments)
    except BufiaError as error:
        return refusal(error)
    except MemoryError:
        return refusal(BufiaError("out of memory; ask for less, or use fewer words"))
    except Exception:
        return refusal(BufiaError(f"a fault of bufia_asp itself; please report it\n{format_exc()}"))
