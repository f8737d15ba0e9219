"""Whether some courses can be taken in a term."""

from tutor.degree.explain.course_facts import Admission
from tutor.degree.requests.courses import CourseFact
from tutor.degree.requests.plan import PlaceCourse
from tutor.degree.student import dated
from tutor.degree.wording import change, conflicts
from tutor.degree.wording.phrases import asking, names, shortened, term_name, verb
from tutor.language.grammar import listing, lowered, paragraph
from tutor.language.wording import suggestions as ask
from tutor.language.wording.speech import Speech, Voice


def admission(found: Admission, voice: Voice) -> Speech:
    at, courses = found.at, found.courses
    actions = tuple(course.action for course in courses)
    what = (
        names(courses)
        + " together" * bool(courses[1:])
        + f" without {names(found.without)}" * bool(found.without)
    )
    when = f"in {term_name(at, found.term)}"
    if found.conflict:
        is_timeless = found.without and not found.earliest
        causes = conflicts.causes(
            at.curriculum, at.student, found.conflict, [PlaceCourse(actions, dated(found.term))]
        )
        earliest = f"The earliest is {term_name(at, found.earliest)}." if found.earliest else ""
        return Speech(
            [paragraph(f"No, you can't take {what}{f' {when}' * (not is_timeless)}: {causes}.", earliest)],
            [asking(voice, CourseFact(actions[:1], "prerequisites")), ask.PLAN],
        )
    conditions = [f"you first pass {names(found.first)}"] * bool(found.first)
    conditions += [f"you take {names(found.alongside)} before or alongside"] * bool(found.alongside)
    conditions += [f"{verb(courses, 'it runs', 'they run')} then, which the catalogue does not say"] * (
        not found.is_known_to_run
    )
    lead = "Yes," if found.is_known_to_run else "Perhaps:"
    unread = (
        f"The catalogue also says of {each.label} “{shortened(each.unread)}”, which I don't check."
        for each in courses
        if each.unread
    )
    text = paragraph(
        f"{lead} you can take {what} {when}{f', if {listing(conditions)}' * bool(conditions)}.", *unread
    )
    if not found.change:
        return Speech([paragraph(text, "That is what the plan has." * at.curriculum.compiled)], [ask.PLAN])
    then = f"If you did, {lowered(change.outcome(found.change, would=True))}"
    return Speech([paragraph(text, then)], [asking(voice, PlaceCourse(actions, dated(found.term))), ask.PLAN])
