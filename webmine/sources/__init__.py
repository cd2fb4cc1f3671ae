"""Where snippets come from: one protocol, and one file for each kind of source."""

KINDS = ("wikipedia", "wikidata", "searxng", "brave", "serper", "zim", "lexicon", "reference")
