"""Help and declines for a student: what is missing, and what can be had instead."""

from tutor.degree.wording.course_names import course_names
from tutor.degree.wording.words import DegreeWords
from tutor.explain.standing import Declined, Helped
from tutor.language.grammar import paragraph
from tutor.language.wording import manners
from tutor.language.wording import suggestions as ask
from tutor.language.wording.speech import Speech, Voice

# By `Decline.need`: what is missing, who would know, and what can be had.
_NEEDS = {
    "instructor": ("This catalogue lists no instructors.", "The class schedule will.", "terms"),
    "timetable": (
        "I have no timetable: no days, times or sections.",
        "The class schedule has them.",
        "terms",
    ),
    "location": ("I don't know where or how classes meet.", "The class schedule says.", "terms"),
    "seats": ("I don't know how full a class is.", "The registration system does.", "terms"),
    "fees": ("I know nothing of fees or financial aid.", "The financial aid office does.", "load"),
    "policy": ("I don't have the university's rules on that.", "Ask {person}.", "plan"),
    "eligibility": (
        "This catalogue does not say who may enrol, beyond prerequisites.",
        "Ask {person}.",
        "needs",
    ),
    "format": (
        "I don't know how courses are run: their labs, exams, projects or size.",
        "The syllabus says.",
        "facts",
    ),
    "content": ("This catalogue does not describe what courses cover.", "The syllabus does.", "facts"),
    "support": ("I don't know what tutoring or support there is.", "Ask {person}.", "load"),
    "careers": ("I don't know what employers or graduate schools want.", "Ask {person}.", "topic"),
    "transfer": ("I can't judge what a course from elsewhere counts as.", "Ask {person}.", "count"),
}
_OFFERS = {
    "terms": "I can say in which terms {course} runs.",
    "needs": "I can say what {course} needs first.",
    "facts": "I can give the credits and prerequisites of {course}.",
    "load": "I can plan around a lighter or heavier load.",
    "plan": "I can show what a change would do to your plan.",
    "topic": "I can list the courses on a topic.",
    "count": "Once it is approved, tell me what it counts as, and I will plan with it.",
}
_QUESTIONS = {
    "terms": "when is {} offered?",
    "needs": "what are the prerequisites of {}?",
    "facts": "tell me about {}",
}


def declined(found: Declined, voice: Voice) -> Speech:
    words = voice.words
    assert isinstance(words, DegreeWords)
    contact = words.curriculum.contact
    person, course = contact or "your adviser", course_names(words.courses(found.about[:1]))
    if found.need == "distress":
        return Speech([manners.distress(f"{person}, or your campus counselling service,")])
    if found.need == "dropping_out":
        text = (
            f"I'm sorry that it has come to that. Before you decide, please talk to {person}: there may be "
            "more ways through than you think. If it helps, I can show what a lighter load or a term off "
            "would mean."
        )
        return Speech(
            [text], ["what if I take at most 12 credits each term?", "what if I spend the coming term off?"]
        )
    if found.need == "cohort":
        text = (
            "I see one student at a time here. `mdp-tutor advise DOMAIN RECORDS -o advice.xlsx` ranks"
            " everyone "
            "in a file of records by whom to call first, with the reasons and the seats that they need."
        )
        return Speech([text])
    if found.need == "partial_result":
        return Speech(["I record only how a whole course ends, so I have changed nothing."])
    if found.need not in _NEEDS:
        can_do = "I know this degree's courses and requirements, and can plan your terms and say why."
        text = paragraph(manners.not_in_the_model(found), can_do if found.is_alone else "")
        return Speech([text], [ask.ADVICE, ask.PLAN, ask.HELP])
    missing, source, offer = _NEEDS[found.need]
    if not found.is_alone:
        return Speech([missing])
    text = paragraph(
        missing, source.format(person=person), _OFFERS[offer].format(course=course or "a course")
    )
    return Speech(
        [text], [_QUESTIONS[offer].format(course)] if course and offer in _QUESTIONS else [ask.PLAN, ask.HELP]
    )


def helped(found: Helped, voice: Voice) -> Speech:
    words = voice.words
    assert isinstance(words, DegreeWords)
    codes = [course.code for course in words.curriculum.courses.values() if course.code]
    first, later = (codes[0], codes[len(codes) // 2]) if codes else ("a course", "a course")
    groups = {
        "The advice": ["what should I take?", ask.WHY, f"why not {later}?"],
        "The plan": [ask.PLAN, "when will I graduate?", "make the plan safer"],
        "Changing it": [f"put {later} in term 6", "take at most 13 credits next term"],
        "Supposing": [f"what if I fail {first}?", "what if I spend next spring abroad?"],
        "Courses": [f"what does {later} need?", "which courses are offered in spring?"],
        "Your record": [f"I passed {first}", "where do I stand?", "what is my GPA?"],
        "The chat": [ask.UNDO, "sum up", "write the plan to a sheet", "quit"],
    }
    return manners.help_table(groups, found.examples)
