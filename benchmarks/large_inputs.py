"""Synthetic inputs at ten times the usual size."""

import random

SUBJECTS = ("ANTH", "BIOL", "CHEM", "ECON", "GEOG", "HIST", "LING", "MUSC", "PHIL", "STAT")


def course_codes(count: int) -> list[str]:
    """Each subject's courses rise through four levels."""
    each = count // len(SUBJECTS)
    return [f"{subject} {100 * (1 + 4 * at // each) + at}" for subject in SUBJECTS for at in range(each)]


def catalogue(count: int) -> str:
    rng, codes, rows = (
        random.Random(count),
        course_codes(count),
        ["Code,Title,Credits,Prerequisites,Terms offered"],
    )
    for code in codes:
        earlier = [other for other in codes if other[:4] == code[:4] and other[5] < code[5]]
        needs = rng.choice([" and ", " or "]).join(rng.sample(earlier, min(len(earlier), rng.randint(0, 2))))
        rows.append(
            f"{code},Topics in "
            f"{code},{rng.choice([3, 3, 4])},{needs},{rng.choice(['', '', 'Fall', 'Spring'])}"
        )
    return "\n".join(rows) + "\n"


def requirements(count: int) -> str:
    """Four courses from each subject, which makes a degree of the usual length."""
    groups = ([code for code in course_codes(count) if code.startswith(subject)] for subject in SUBJECTS)
    return "".join(f"{group[0][:4]}: 4 courses from {', '.join(group)}\n" for group in groups)


def history(count: int, rows: int) -> str:
    rng, codes = random.Random(rows), course_codes(count)
    lines = (
        f"s{row // 40},Fall {2020 + row % 40 // 10},{rng.choice(codes)},{rng.choice('AAABBBCCDF')}"
        for row in range(rows)
    )
    return "Student,Term,Course,Grade\n" + "\n".join(lines) + "\n"


def with_many_frames(count: int) -> str:
    """A small model under a large tree of components."""
    frames = "".join(
        f"    part{at}: "
        f"{{is_a: part{(at - 1) // 2}, label: unit {at}, about: Unit {at} is a part of the rig.}}\n"
        for at in range(1, count)
    )
    return (
        "discount: 0.9\nvariables: {worn: bool}\ndynamics: {worn: {true: 0.3, worn: rest}}\n"
        "actions: {run: {}, mend: {effects: {worn: false}}}\n"
        "rewards: {output: [{if: run and not worn, reward: 5}]}\n"
        f"frames:\n  actions:\n    run: {{affects: [part{count - 1}]}}\n  components:\n    part0: "
        f"{{}}\n{frames}"
    )
