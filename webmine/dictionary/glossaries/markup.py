"""What TBX and TMX share: safe reading, and plain writing."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import defusedxml.ElementTree

from webmine.dictionary.entries import one_line
from webmine.dictionary.glossaries.glossary import LARGEST_GLOSSARY, known_tag
from webmine.errors import InputError
from webmine.text.files import read_text

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DEEPEST = 32  # elements within elements; both formats need about ten


def parse(path: Path, encoding: str | None, what: str, roots: tuple[str, ...]) -> Element:
    """The document, with its elements' namespaces dropped."""
    try:
        root = defusedxml.ElementTree.fromstring(
            read_text(path, LARGEST_GLOSSARY, encoding).lstrip()
        )
    except defusedxml.DefusedXmlException:
        raise InputError(f"{path} declares XML entities, which are not allowed") from None
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not well-formed XML: {error}") from None
    level = [root]
    for _ in range(_DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [inner for element in level for inner in element]
    if level or root.tag not in roots:
        raise InputError(f"{path} is not a {what} file")
    return root


def descendants(element: Element, *tags: str) -> Iterator[Element]:
    return (each for each in element.iter() if each.tag in tags)


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def lang_of(element: Element) -> str:
    return element.get(LANG) or element.get("lang") or ""


def names_side(sides: list[Element], source: str) -> Element | None:
    """Of an entry's languages, the one for names: the source, or English, or any Latin one."""
    foreign = [side for side in sides if not known_tag(lang_of(side))]
    for code in (source.lower()[:2], "en", ""):
        for side in foreign:
            if lang_of(side).lower().startswith(code):
                return side
    return None


def child(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    named = {LANG if key == "lang" else key: value for key, value in attributes.items()}
    element = ElementTree.SubElement(parent, tag, named)
    element.text = one_line(text) or None
    return element


def serialised(root: Element) -> bytes:
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
