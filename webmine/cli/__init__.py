"""The command line: a thin shell over the API."""

import logging
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from webmine.cli.terminal import Notices, complain
from webmine.errors import SourceError, WebmineError

# Each command, and the module that has its function or its group of commands.
_SECTIONS = {
    "Names": {
        "lookup": "lookup", "serve": "workbench", "dict": "dictionary", "generate": "models",
        "match": "matching",
    },
    "Documents": dict.fromkeys(("names", "replace", "restore", "check"), "documents"),
    "Sources": {
        "index": "pages", "sources": "sources", "cache": "cache", "harvest": "harvest",
        "download": "harvest",
    },
    "Models": {
        "languages": "models", "train": "models", "evaluate": "models", "expand": "models",
        "sentences": "sentences",
    },
}  # fmt: skip
_MODULES = {name: module for section in _SECTIONS.values() for name, module in section.items()}


class _Commands(TyperGroup):
    """Loads only the command that is asked for, and lists them all in sections."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        holder = typer.Typer(rich_markup_mode=None)
        if hasattr(module, "app"):
            holder.add_typer(module.app, name=cmd_name)
        else:
            holder.command()(getattr(module, cmd_name))
        return typer.main.get_group(holder).commands[cmd_name]

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        self.commands = dict.fromkeys(_MODULES)  # type: ignore[assignment]  # for "did you mean"
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{n:9}", self.get_command(ctx, n).get_short_help_str(80)) for n in names]
                )


app = typer.Typer(
    name="webmine",
    cls=_Commands,
    epilog="Try `webmine lookup Mesopotamia`, or `webmine COMMAND --help`.",
    help="Find how people really write a foreign name in another script, with pages to prove it.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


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
    except typer.Abort:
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
