"""What a requirement asks for."""

from tutor.degree.curriculum import total_credits
from tutor.degree.slots import is_free_slot
from tutor.degree.standpoint import Standpoint
from tutor.degree.wording.phrases import credits
from tutor.language.grammar import counted, paragraph


def need(at: Standpoint, label: str) -> str:
    progress = next(each for each in at.assignment.requirements if each.requirement.label == label)
    rule = progress.requirement

    def size(count: float) -> str:
        is_sequence = any(len(option) > 1 for option in rule.options)
        return (
            credits(count)
            if rule.unit == "credits"
            else counted(int(count), "option" if is_sequence else "course")
        )

    done = (
        "you have met it"
        if progress.met
        else f"you have {size(progress.left)} to go"
        if progress.done
        else ""
    )
    return f"{label} takes {size(rule.need)}{f', and {done}' * bool(done)}."


def slot_kind(at: Standpoint, label: str) -> str:
    """For a requirement that is a kind of placeholder."""
    slots = [course for course in at.curriculum.courses.values() if course.slot == label]
    left = [course for course in slots if not at.student.has_passed(course.name)]
    takes = f"The degree takes {credits(total_credits(slots))} of it"
    standing = (
        ""
        if left == slots
        else f", and you have {credits(total_credits(left))} to go"
        if left
        else ", which you have"
    )
    which = f"This catalogue does not list the courses that count for {label}: ask {contact(at)}."
    return paragraph(
        f"Any course counts for {label}." if is_free_slot(slots[0]) else which, f"{takes}{standing}."
    )


def contact(at: Standpoint) -> str:
    return at.curriculum.contact or "your adviser"
