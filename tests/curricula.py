"""Small curricula for tests, and ways to look at what the tutor makes of them."""

from tutor.degree import audit
from tutor.degree.catalog import Options, import_catalog
from tutor.degree.planning.schedule import schedule
from tutor.degree.student import student_of

ANALYTICS_HEADER = (
    "Course ID,Course Name,Prefix,Number,Prerequisites,Corequisites,Strict-Corequisites,Credit Hours\n"
)
MINOR = """\
Code,Title,Credits,Prerequisites,Corequisites,Offered
MATH 101,Calculus I,4,,,
MATH 102,Calculus II,4,MATH 101,,
CS 101,Programming,3,,,
CS 102,Data Structures,3,CS 101 (B- or better),,
CS 103,Discrete Structures,3,CS 101 or MATH 101,,spring
CS 104,Architecture,3,,CS 102,
,Humanities,6,,,
,Free elective,6,,,
"""


def write(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def imported(folder, catalog, **options):
    """The options that name files are given as the files' text."""
    for name in ("requirements", "history", "grades"):
        if name in options:
            path = write(folder, f"{name}.csv", options[name])
            options[name] = [path] if name == "grades" else path
    return import_catalog(write(folder, "catalog.csv", catalog), Options(**options))


def report(result):
    return "\n".join(note for _, notes in result.report.by_topic() for note in notes)


def having(domain, *names, **values):
    """With these courses passed, each with the best grade."""
    return domain.state(
        values | {name: domain.variables[domain.column_at[name]].values[-1] for name in names}
    )


def eligible(domain, state):
    return [course.label for course in audit.eligible(domain, state)]


def plan(domain, state=None):
    """The labels of each term's courses, for a student who passes everything."""
    found = schedule(domain.extension.curriculum, student_of(domain, state or domain.start))
    return [
        [domain.extension.curriculum.courses[name].label for name in term.courses] for term in found.terms
    ]


def term_of(terms, label):
    return next(number for number, term in enumerate(terms, 1) if label in term)
