"""Options that several commands share, so that they read the same everywhere."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from webmine.cli.terminal import complain
from webmine.errors import InputError
from webmine.sources import KINDS
from webmine.text.languages import LANGUAGES
from webmine.text.tables import read_names


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


def _language_tags(incomplete: str) -> list[str]:
    return [tag for each in LANGUAGES.values() for tag in each.tags if tag.startswith(incomplete)]


def as_typed(text: str | None) -> str | None:
    """Under a locale that is not UTF-8, an argument that is arrives as escaped bytes."""
    return text and text.encode(errors="surrogateescape").decode(errors="replace")


def _option(*flags: str, metavar: str, help: str, **settings: Any) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, **settings)


Names = Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", show_default=False)]
Name = Annotated[str, typer.Argument(metavar="NAME", callback=as_typed)]
From = Annotated[
    Path | None,
    _option("--from", metavar="FILE", help="Read names from a list, CSV or xlsx; - is stdin."),
]
Column = Annotated[
    str | None, _option(metavar="HEADING|N", help="The column of --from, if not the first.")
]
Encoding = Annotated[
    str | None, _option(metavar="NAME", help="The files' encoding, if it is guessed wrongly.")
]
_LANG = _option(
    "--lang",
    metavar="L",
    help="The language that is not Latin, such as zh-TW; see `webmine languages`.",
    autocompletion=_language_tags,
)
Lang = Annotated[str, _LANG]
AnyLang = Annotated[str | None, _LANG]
Langs = Annotated[
    list[str] | None,
    _option(
        "--lang",
        metavar="L[,L]",
        autocompletion=_language_tags,
        help="The language that is not Latin, or several. [default: zh, or the name's own]",
    ),
]
Corpus = Annotated[
    list[Path] | None, _option(metavar="PATH", help="Search only these files or folders of pages.")
]
Lists = Annotated[
    list[Path] | None,
    _option("--list", metavar="FILE", help="A house list, whose forms come first."),
]
Sources = Annotated[
    list[str] | None,
    _option("--source", metavar="KIND[=URL]", help=f"Search only this: {', '.join(KINDS)}."),
]
Offline = Annotated[
    bool, typer.Option("--offline", help="Open no connection: use the cache, lists and your pages.")
]
Cache = Annotated[Path | None, _option("--cache", metavar="DIR", help="Another cache of replies.")]
Top = Annotated[int, _option(metavar="N", help="The most forms for each name.", min=1, max=1000)]
OutputFormat = Annotated[
    Format, typer.Option("--format", help="How to print.", case_sensitive=False)
]
ModelPath = Annotated[
    Path | None, _option("--model", metavar="PATH", help="A model made by `webmine train`.")
]
DictionaryPath = Annotated[
    Path | None,
    _option("--dictionary", metavar="PATH", help="A project's dictionary, in place of your own."),
]
Referent = Annotated[
    str | None,
    _option(
        metavar="TEXT", help="Which bearer of the name is meant, such as 'city'.", callback=as_typed
    ),
]


def gather_names(
    names: list[str] | None, file: Path | None, column: str | None, encoding: str | None
) -> dict[str, str]:
    """Each distinct name, with its place in a file."""
    if not names and file is None:
        raise InputError("give a NAME, or --from FILE")
    places = {as_typed(name) or "": "" for name in names or ()}
    for place, name in read_names(file, column, encoding) if file else ():
        places.setdefault(name, place)
    if not places:
        complain(f"{file} holds no names")
    return places
