"""Small curricula for tests, and ways to look at what the tutor makes of them."""

from tutor.degree import credit
from tutor.degree.audit import audit
from tutor.degree.catalog import Options, import_catalog
from tutor.planning.automatic import planner_for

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
    state = domain.state(values)
    for name in names:
        state = credit.with_waiver(domain, state, name)
    return state


def eligible(domain, state):
    return [course.label for course in audit(domain, state).eligible]


def advised(domain, state):
    choice = planner_for(domain).rank(state).options[0].choice
    return [domain.curriculum.by_action[name] for name in domain.names(choice)]


def next_term(domain, state):
    values, seasons = domain.values(state), domain.columns[domain.column_at["season"]].values
    season = seasons[(seasons.index(values["season"]) + 1) % len(seasons)]
    return domain.state({"season": season, "term": min(values["term"] + 1, 40)}, over=state)


def plan(domain, state=None):
    """The labels of each term's advice, for a student who passes everything."""
    state, terms = state or domain.start, []
    while not domain.ended(state):
        assert len(terms) < 30
        terms.append(advised(domain, state))
        for course in terms[-1]:
            state = credit.with_waiver(domain, state, course.name)
        state = next_term(domain, state)
    return [[course.label for course in term] for term in terms]


def term_of(terms, label):
    return next(number for number, term in enumerate(terms, 1) if label in term)
