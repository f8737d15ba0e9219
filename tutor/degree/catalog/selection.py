"""Which courses every student needs, and which are left to choice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tutor.degree.catalog.entries import Entries, Report, labels
from tutor.degree.curriculum import Requirement, reached, total_credits
from tutor.degree.links import bundle, unavoidable, with_sharing

_USUAL_TOTALS = (60, 120, 180)


def with_additional(entries: Entries, choice: str | None, report: Report) -> Entries:
    """Additional Courses are required if that brings the total nearer to a usual one."""
    extra = [entry for entry in entries.values() if entry.is_additional and entry.required]
    if not extra:
        return entries
    main = total_credits(entry for entry in entries.values() if entry.required and not entry.is_additional)
    usual = next((total for total in _USUAL_TOTALS if main <= total * 1.15), main)
    are_needed = (
        choice == "required" if choice else abs(main + total_credits(extra) - usual) < abs(main - usual)
    )
    verdict, other = ("required", "optional") if are_needed else ("optional", "required")
    report.add(
        "Credits",
        f"The Additional Courses ({labels(extra)}) are taken as {verdict}; the rest make {main:g} credits."
        f" --additional {other} changes that.",
        caveat=f"The file's Additional Courses are taken as {verdict}.",
    )
    return entries | {entry.name: replace(entry, required=are_needed) for entry in extra}


def with_unavoidable(entries: Entries, report: Report) -> Entries:
    """An optional course that a required one can't do without is required too."""
    required = (name for name, entry in entries.items() if entry.required)
    needed = reached(required, lambda name: unavoidable(entries[name]))
    if added := [entries[name] for name in needed if not entries[name].required]:
        report.add("Requirements", f"Required after all, as required courses need them: {labels(added)}.")
    return entries | {entry.name: replace(entry, required=True) for entry in added}


def with_partners(requirement: Requirement, entries: Entries) -> Requirement:
    """A lecture counts together with its lab."""
    options = (
        tuple(
            dict.fromkeys(
                partner.name for name in option for partner in (entries[name], *bundle(entries, name))
            )
        )
        for option in requirement.options
    )
    whole = replace(requirement, options=tuple({frozenset(option): option for option in options}.values()))
    return whole if whole.done(entries, entries) >= whole.need else requirement


def with_exclusions_settled(
    entries: Entries, requirements: Sequence[Requirement], report: Report
) -> tuple[Entries, list[Requirement]]:
    """Of two required courses that exclude each other, one becomes optional, or else they become a choice."""
    pairs = sorted((name, other) for name, e in entries.items() for other in e.excludes if name < other)
    clashes = Counter(name for pair in pairs if all(entries[name].required for name in pair) for name in pair)

    def needed_for(*names: str) -> set[str]:
        return set(reached(names, lambda name: unavoidable(entries[name])))

    certain = needed_for(*(name for name, e in entries.items() if e.required and name not in clashes))
    settled, choices, dropped = dict(entries), [], set()
    for one, other in pairs:
        first, second = entries[one].label, entries[other].label
        if any({one, other} <= needed for needed in (certain, needed_for(one), needed_for(other))):
            for name, barred in ((one, other), (other, one)):
                kept = tuple(each for each in settled[name].excludes if each != barred)
                settled[name] = replace(settled[name], excludes=kept).quoting(
                    f"Excludes {entries[barred].label}"
                )
            note = f"{first} and {second} exclude each other, yet students need both, so that is not checked."
            report.add("Prerequisites", note)
        elif entries[one].required and entries[other].required:
            # The one to give up is needed for no other course, and rules out more than its rival does.
            weights = {name: (name in certain, -clashes[name]) for name in (one, other)}
            verdict = "only one of the two is required"
            if weights[one] == weights[other]:
                choices.append(Requirement(f"{first} or {second}", ((one,), (other,)), 1))
            else:
                dropped.add(lesser := min(weights, key=weights.__getitem__))
                verdict = f"{entries[lesser].label} is not required"
            note = f"{first} and {second} exclude each other, so {verdict}."
            report.add(
                "Requirements", f"{note} A Required column or --requirements changes that.", caveat=note
            )
    dropped.update(name for choice in choices for name in choice.courses)
    settled |= {name: replace(settled[name], required=False) for name in dropped}
    every = [*requirements, *choices]
    return settled, with_sharing(every, [(one.label, other.label) for one in choices for other in every])
