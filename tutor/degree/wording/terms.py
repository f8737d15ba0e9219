"""The words of a university, for a student who has not met them."""

_MEANINGS = {
    "prerequisite, prerequisites, prereq, prereqs": "A prerequisite is a course that you must pass first, "
    "before you can take another.",
    "corequisite, corequisites, coreq": "A corequisite is a course that you take in the same term as "
    "another, unless you have passed it already.",
    "credit, credits, credit hour, credit hours, units": "Credits measure a course's size. Most courses "
    "carry 3 or 4, and a degree takes a set total.",
    "elective, electives, free elective": "An elective is a course of your choice, from a list or, if it is "
    "free, from anywhere.",
    "gpa, grade point average": "Your GPA is the average of your grades, weighted by credits, with an A as 4 "
    "and an F as 0.",
    "capstone": "A capstone is the final course or project, which draws the degree together.",
    "standing, junior standing, senior standing": "Standing is your year of study, counted by the credits "
    "that you have passed.",
    "upper division, ud, upper level": "Upper-division courses are those meant for the third year and later, "
    "usually numbered from 300.",
    "gen ed, general education": "General education courses are those outside your major that every student "
    "takes.",
    "full time, part time": "Full time usually means at least 12 credits a term.",
    "audit, degree audit": "An audit checks what you have passed against what the degree requires.",
}
TERMS = {name: text for names, text in _MEANINGS.items() for name in names.split(", ")}
