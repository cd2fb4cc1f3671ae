"""Whether two spellings, in any scripts, are one name."""

from webmine.matching.fuzzy import similar_entries
from webmine.matching.names import Match, match, match_many, name_chances

__all__ = ["Match", "match", "match_many", "name_chances", "similar_entries"]
