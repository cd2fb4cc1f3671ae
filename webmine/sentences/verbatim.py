"""What a program reads in a sentence, and so must come through a conversion unchanged."""

import regex

# Lengths are bounded, or a line of unclosed brackets would be quadratic.
VERBATIM = regex.compile(
    r"""
    <!--.{0,2000}?--> | <(?P<code>(?i:code|script|style))\b.{0,2000}?</(?P=code)>
    | <[/!?]?[A-Za-z](?:"[^"]{0,2000}"|'[^'<>]{0,500}'|[^<>]){0,500}+> | </?\d[\d:.]*/?>
    | &\#?[A-Za-z0-9]{1,32}; | ``?[^`]{1,500}``?
    | \]\([^()\s]{1,2000}(?:\ "[^"]{0,200}")?\)  # a Markdown link's target
    | \[/[A-Za-z]{1,12}\] | \[(?P<tag>[A-Za-z]{1,12})(?:=[^\]]{1,500})?\](?=.{0,2000}?\[/(?P=tag)\])
    | \$?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){0,500}+\}
    | %[A-Z_]{2,40}% | \$[A-Za-z_][A-Za-z0-9_]* | \\(?:u[0-9a-fA-F]{4}|[nNhrt])
    | %(?:\d\$|\(\w{1,64}\))?[-+\#0]?\d{0,3}(?:\.\d{1,3})?(?:l{0,2}[sdifuxXeg@](?![a-z])|\d\b)
    | (?i:[ZQJK]\ ?[QVWJ]\ ?\d{1,9}\ ?X(?![a-z])|[ZQJK][QVWJ]\d{1,9}X)  # as `replace` masks names
    | (?:\b[A-Za-z][A-Za-z0-9+]{1,20}://|(?i:www\.|mailto:))[^\s<>"।]*[^\s<>"।.,;!?]
    | [\w.+%-]{0,64}@\w(?:[\w.-]*\w)?
    | (?<![\w.-])(?:[A-Za-z0-9-]{1,63}\.){1,8}
      (?:com|org|net|gov|edu|io|info|(?:co|gov|ac|nic|org)\.[a-z]{2}|[a-z]{2,6}(?=/)
        |html?|jpe?g|png|gif|pdf|txt)\b(?:/[^\s<>"।]*)?
    | (?<![A-Za-z0-9])[A-Za-z0-9]++(?:_+[A-Za-z0-9]+)+
    """,
    regex.VERBOSE,
)
