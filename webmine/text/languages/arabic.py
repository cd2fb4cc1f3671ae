"""Arabic, where conjunctions and prepositions attach to the next word."""

from webmine.text.languages.profile import Language

PROFILE = Language(
    code="ar",
    name="Arabic",
    script=r"\p{Arabic}",
    initials="إيه بي سي دي إي إف جي إتش آي جيه كيه إل إم "
    "إن أو بي كيو آر إس تي يو في دبليو إكس واي زد",
    never="\u0679-\u06ff",
    rtl=True,
    before=("و", "ف", "ب", "ل", "ك", "وب", "ول", "ال", "وال", "بال", "لل"),
    generic=("نهر-", "جزيرة-", "مدينة-", "بحيرة-"),
)
