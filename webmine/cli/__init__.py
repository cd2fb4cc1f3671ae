"""The command line: a thin shell over the API."""

import gc
import logging
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from webmine.cli import dictionary, documents, harvest, lookup, models, pages, sources, workbench
from webmine.cli.terminal import Notices, complain
from webmine.errors import SourceError, WebmineError

_SECTIONS = {
    "Names": ("lookup", "serve", "dict", "generate", "match"),
    "Documents": ("names", "replace", "restore", "check"),
    "Sources": ("index", "sources", "cache", "harvest", "download"),
    "Models": ("languages", "train", "evaluate", "expand", "sentences"),
}


class _InSections(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [name for names in _SECTIONS.values() for name in names]

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                helps = (self.commands[name].get_short_help_str(80) for name in names)
                formatter.write_dl([(f"{n:9}", h) for n, h in zip(names, helps, strict=True)])


app = typer.Typer(
    name="webmine",
    cls=_InSections,
    epilog="Try `webmine lookup Mesopotamia`, or `webmine COMMAND --help`.",
    help="Find how people really write a foreign name in another script, with pages to prove it.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    lookup.lookup,
    models.generate,
    models.expand,
    pages.index,
    models.train,
    sources.sources,
    sources.languages,
):
    app.command()(command)
app.add_typer(workbench.app)
app.add_typer(models.app)
app.add_typer(harvest.app)
app.add_typer(documents.app)
app.add_typer(dictionary.app, name="dict")
app.add_typer(sources.cache_app, name="cache")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("webmine", version("webmine"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def run(arguments: list[str]) -> int:
    """Run a command and give its exit status."""
    notices = Notices()
    logging.getLogger("webmine").addHandler(notices)
    logging.getLogger("webmine").setLevel(logging.INFO)
    try:
        status = app(arguments or ["--help"], "webmine", standalone_mode=False)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except typer.TyperException as error:
        complain(error.format_message())
        return 2
    except WebmineError as error:
        complain(str(error))
        return 3 if isinstance(error, SourceError) else 2
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except MemoryError:
        complain("out of memory; split the input, or close other programs")
        return 2
    except (BrokenPipeError, SystemExit) as stop:
        # As from `| head`, which typer turns into an exit.
        if not isinstance(stop.__context__ or stop, BrokenPipeError):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        complain(f"{error.filename or 'cannot write'}: {error.strerror}")
        return 2
    finally:
        logging.getLogger("webmine").removeHandler(notices)


def main() -> None:
    gc.set_threshold(100_000)  # batches make millions of small objects, and few cycles
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    sys.exit(run(sys.argv[1:]))
