"""Preferences in words."""

from tutor.language.grammar import listing
from tutor.language.wording import figures
from tutor.language.words import Words
from tutor.model.preferences import Preference, actions_under, bonus


def describe(words: Words, preference: Preference) -> str:
    """As a short instruction to the tutor. `words` are those of the domain as it is in the file."""
    label, size = words.label(preference.topic), preference.amount
    if preference.kind == "weight":
        factor = {2: "double", 0.5: "half"}.get(size) or f"{figures.number(size, 3)} times the"
        return f"give {label} {factor} weight" if size else f"give no weight to {label}"
    actions = actions_under(words.domain, preference.topic)
    members = dict.fromkeys(words.mention(words.action_topic(at)) for at in actions)
    what = listing(members) if len(members) == 1 else f"any {label} ({listing(members, most=4)})"
    if preference.kind == "favour":
        points = figures.points(abs(size) * bonus(words.domain))
        return f"favour {what} by {points}" if size > 0 else f"count {points} against {what}"
    if preference.kind == "ban":
        return f"rule out {what}"
    return f"{'insist on' if preference.kind == 'insist' else 'rule out'} {what} this {words.step}"
