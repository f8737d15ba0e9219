"""A whole degree as a domain: the variables, rules and words that follow from its curriculum."""

from dataclasses import replace

from tutor.degree.compiler.frames import about, frames
from tutor.degree.compiler.names import SETTINGS
from tutor.degree.compiler.rules import RuleWriter
from tutor.degree.compiler.situations import situations
from tutor.degree.compiler.variables import variables, with_grades
from tutor.degree.curriculum import Curriculum, total_credits
from tutor.degree.plugin import Degree
from tutor.degree.usual_path import usual_path, usual_terms
from tutor.model.domain import Domain


def compile_degree(curriculum: Curriculum, source: str = "degree") -> Domain:
    """Raises a RuleError if no student could keep the rules."""
    curriculum = replace(with_grades(curriculum), compiled=True, settings=SETTINGS, on_time="on_time")
    path = usual_path(curriculum.courses, curriculum.requirements)
    usual = usual_terms(curriculum, path)
    total = total_credits(path.courses.values())
    columns = variables(curriculum)
    writer = RuleWriter(curriculum, columns)
    rules = writer.rules()
    domain = Domain(
        source,
        columns,
        rules,
        start=(0,) * len(columns),
        title=curriculum.title,
        about=about(curriculum, total),
        step_name="term",
        frames=frames(curriculum, total, writer),
        extension=Degree(curriculum),
    )
    start = {"target": curriculum.terms, "credit_cap": curriculum.max_load, "course_cap": columns[-1].high}
    domain = replace(domain, start=domain.state(start))
    return replace(domain, situations=situations(domain, curriculum, usual))
