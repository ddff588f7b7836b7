"""The addresses that the page calls, and who may call them."""

import secrets
from collections.abc import Callable
from typing import Any

import flask
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wrappers import Response

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.workbench.bench import SAMPLES, Bench
from bufia_asp.workbench.jobs import WORKER_OF
from bufia_asp.workbench.materials import KINDS
from bufia_asp.workbench.replies import refusal, shown

Json = dict[str, Any]

_POLICY = (
    "default-src 'none'; connect-src 'self'; style-src 'unsafe-inline'; script-src 'nonce-{}'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_DOING = {"learned": "learning", "opened": "opening the grammar"}


def application(bench: Bench, token: str, ticket: str) -> flask.Flask:
    """Every request needs the `token`. The `ticket` is exchanged for it, once."""
    app = flask.Flask(__name__, static_folder=None)
    app.config.update(
        TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=limits.FILE_BYTES
    )
    app.json.ensure_ascii = False  # type: ignore[attr-defined]
    tickets = [ticket]

    @app.before_request
    def require_token() -> Response | None:
        flask.g.nonce = secrets.token_urlsafe()
        if flask.request.routing_exception:  # As for a Host that is not ours.
            raise flask.request.routing_exception
        if tickets and _is_given("ticket", ticket):
            tickets.clear()
            return flask.redirect(f"/?token={token}")
        if not _is_given("token", token):
            flask.abort(403, "Open the whole address that bufia open printed.")
        return None

    @app.after_request
    def confine(response: flask.Response) -> flask.Response:
        response.headers["Content-Security-Policy"] = _POLICY.format(flask.g.nonce)
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["Cache-Control"] = "no-store"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @app.errorhandler(BufiaError)
    def refuse(error: BufiaError) -> Json:
        return refusal(error)._asdict()

    @app.errorhandler(RequestEntityTooLarge)
    def refuse_size(_: Exception) -> Json:
        return refuse(
            BufiaError(f"larger than the limit of {limits.FILE_BYTES >> 20} MB; split it")
        )

    @app.get("/")
    def page() -> str:
        return shown("workbench.html", nonce=flask.g.nonce, samples=SAMPLES).html

    changes: dict[str, Callable[..., None]] = {
        "state": lambda: None,
        "undo": bench.history.undo,
        "redo": bench.history.redo,
        "edit": bench.edit,
        "choose": bench.choose,
        "withdraw": bench.withdraw,
        "sample": bench.sample,
        "remove": lambda kind: bench.put(kind),
    }

    @app.post(f"/<any({','.join(changes)}):name>")
    def change(name: str) -> Json:
        with bench.lock:
            changes[name](**flask.request.get_json())
            return {"state": bench.state()}

    @app.post(f"/upload/<any({','.join(KINDS)}):kind>")
    def upload(kind: str) -> Json:
        with bench.lock:
            bench.upload(kind, flask.request.files["file"])
            return {"state": bench.state()}

    @app.post(f"/<any({','.join(WORKER_OF)}):name>")
    def job(name: str) -> Json:
        reply = bench.reply(name, flask.request.get_json())
        if reply is None:
            return {
                "progress": bench.workers[WORKER_OF[name]].progress(name)
                or _DOING.get(name, "working")
            }
        return {"state": bench.state()} if reply.revision else reply._asdict()

    @app.post(f"/cancel/<any({','.join(WORKER_OF)}):name>")
    def cancel(name: str) -> Json:
        bench.workers[WORKER_OF[name]].cancel(name)
        return {}

    return app


def _is_given(name: str, secret: str) -> bool:
    return secrets.compare_digest(flask.request.args.get(name, "").encode(), secret.encode())
