"""Telugu, where case endings attach to the name."""

from webmine.text.languages.profile import Language

PROFILE = Language(
    code="te",
    name="Telugu",
    script=r"\p{Telugu}",
    initials="ఎ బి సి డి ఇ ఎఫ్ జి హెచ్ ఐ జె కె ఎల్ ఎం ఎన్ ఒ పి క్యూ ఆర్ ఎస్ టి యు వి డబ్ల్యూ ఎక్స్ వై జెడ్",
    after=("లో", "కు", "కి", "ను", "ని", "తో", "లోని"),
)
