"""Tamil, where case endings attach to the name."""

from webmine.text.languages.profile import Language

PROFILE = Language(
    code="ta",
    name="Tamil",
    script=r"\p{Tamil}",
    initials="ஏ பி சி டி இ எஃப் ஜி எச் ஐ ஜே கே எல் எம் என் ஓ பி கியூ ஆர் எஸ் டி யு வி டபிள்யூ எக்ஸ் ஒய் இசட்",
    after=("யில்", "வில்", "யின்", "வின்", "க்கு", "வுக்கு", "யை", "வை"),
)
