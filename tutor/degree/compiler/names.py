"""What a degree's variables, values and defines are called."""

import re
from dataclasses import asdict

from tutor.degree.curriculum import Settings
from tutor.degree.needs import YEAR_NAMES, Standing
from tutor.degree.terms import SEASONS
from tutor.importers.domain_text import Identifiers

SETTINGS = Settings("credit_cap", "course_cap", "season", "term", "target")
# Names that no course may take.
RESERVED = (
    *asdict(SETTINGS).values(),
    *SEASONS,
    *("passed", "not_passed", "graduated", "on_time", "weak_grades"),
    *("credits_done", "credits_taken", "courses_taken"),
)


def new_course_names(code: str, label: str, names: Identifiers) -> tuple[str, str]:
    """Its variable and its action."""
    name = names.new((re.sub(r"\W", "", code) or label).lower()[:40])
    return name, names.new(f"take_{name}")


def value_name(grade: str) -> str:
    return grade.lower().replace("+", "_plus").replace("-", "_minus") + "_or_better"


def progress_name(course: str) -> str:
    """The variable that counts the terms done of a course that takes several."""
    return f"{course}_terms"


def standing_name(standing: Standing) -> str:
    if standing.year:
        return f"{YEAR_NAMES[standing.year]}_standing"
    return f"term_{standing.term}_standing" if standing.term else f"standing_{standing.credits:g}"
