"""What a degree's answerers say when they can't answer, or change nothing."""

from tutor.degree.curriculum import Curriculum
from tutor.language.grammar import listing

WHICH_COURSE = "Which course do you mean?"
NO_GRADES = (
    "I can't tell which courses are hard or easy: this catalogue has no grade data, and I only assume its "
    "pass rates. I can rank courses by credits, or by how many others need them."
)


def no_column(curriculum: Curriculum, heading: str) -> str:
    others = dict.fromkeys(
        each.lower() for course in curriculum.courses.values() for each, _ in course.details
    )
    known = listing(["titles", "credits", "prerequisites", "seasons", *others], most=8)
    missing = f"no “{heading}” column" if heading else "nothing on that"
    return f"This catalogue has {missing}. It gives {known}."
