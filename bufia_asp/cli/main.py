"""The `bufia` command. Each subcommand imports its own work, so that starting stays quick."""

import gc
import io
import os
import pkgutil
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from bufia_asp.base.errors import BufiaError
from bufia_asp.cli import terminal
from bufia_asp.cli.options import Command

BAD_INPUT, INTERNAL_ERROR, INTERRUPTED = 2, 4, 130
TASKS = {
    "Study a lexicon": "open learn describe test audit generate report",
    "Check an analysis": "check explain verify compare minimize reword identify classify",
    "Try a representation": "show draw features",
    "Run an experiment": "evaluate tune split replicate sweep",
}


class Tasks(click.Group):
    """Lists its commands by what they are for."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        others = dict(sorted(self.commands.items()))
        sections = {
            task: [others.pop(name) for name in names.split() if name in others]
            for task, names in TASKS.items()
        }
        for task, commands in (sections | {"Other commands": [*others.values()]}).items():
            with formatter.section(task):
                formatter.write_dl([(f"{c.name:<9}", c.get_short_help_str(90)) for c in commands])


@click.group(
    cls=Tasks, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(package_name="bufia_asp")
def bufia() -> None:
    """Learn, write and formally check phonotactic grammars.

    Exit status: 0 done or proved, 1 refuted, 2 bad input, 3 undecided, 4 a fault of this program.
    """


for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
    for command in list(vars(import_module(f"bufia_asp.cli.{module.name}")).values()):
        if isinstance(command, Command):
            bufia.add_command(command)


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status. That is 1 only for a refuted verdict."""
    try:
        # On Windows, click would take *[+back] for a pattern of file names.
        status = bufia.main(arguments, "bufia", standalone_mode=False, windows_expand_args=False)
        return int(status or 0)
    except SystemExit:  # click's way out when nobody reads its help.
        return 0
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        terminal.say(shown.getvalue().rstrip())
        return BAD_INPUT
    except BufiaError as error:
        terminal.say(f"error: {error}{_about_a_missing_file(error.source)}")
        return BAD_INPUT
    except MemoryError:
        terminal.say("error: out of memory; lower -k, -n or -d, or use fewer words")
        return BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except Exception:
        from traceback import format_exc

        terminal.say(f"{format_exc()}error: a fault of bufia_asp itself; please report it")
        return INTERNAL_ERROR


def _about_a_missing_file(name: str | None) -> str:
    """The manual's examples need the samples, which only a checkout has at hand."""
    from bufia_asp.base.resources import resource

    if name and not os.access(name, os.F_OK) and os.access(resource(name), os.F_OK):
        return "; `bufia examples .` copies the samples here"
    return ""


def run() -> NoReturn:
    # The matrices are small, and a second BLAS thread would only take clingo's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000, 50, 100)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with terminal.session():
        status = main()
    gc.freeze()  # Looking for garbage on the way out would only cost time.
    sys.exit(status)
