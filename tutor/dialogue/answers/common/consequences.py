"""What a change of state or of preferences does to the advice and to the outlook."""

from dataclasses import replace

from tutor.degree.graduation import Graduation, gain_in_chance, graduation, is_degree, is_on_time
from tutor.degree.wording import graduating
from tutor.dialogue.answers.common.advised import advice_now, outlook
from tutor.dialogue.scene import Scene
from tutor.explain.comparison import Comparison
from tutor.language.grammar import amount, paragraph
from tutor.language.wording import advice, comparing, figures


def advice_change(before: Scene, after: Scene, would: bool = False) -> str:
    if before.ended or after.ended:
        return advice_now(after)
    return advice.change(after.words, before.ranking, after.ranking, would)


def outlook_change(before: Scene, after: Scene) -> str:
    """From one state to another, under the same rewards."""
    if is_degree(after.domain) and not after.ended:
        has_told_chance = bool(gain_in_chance(*_graduations(before, after)))
        return paragraph(degree_change(before, after), outlook(after, with_chance=not has_told_chance))
    old, new = before.ranking.value, after.ranking.value
    noise = max(before.tolerance, after.tolerance) + sum(
        each.best.margin for each in (before, after) if not each.ended
    )
    if abs(new - old) <= noise:
        return "The outlook is " + ("the same." if after.ranking.exact else "about the same.")
    old_text, new_text = figures.scores(old, new)
    overall = (
        f"The outlook {'improves' if new > old else 'worsens'}, "
        f"from {old_text} to {amount(new_text, 'point')}."
    )
    if before.ended or after.ended or before.domain.discount != after.domain.discount:
        return overall
    (ours,), (theirs,) = (each.prospects([each.best.choice]) for each in (after, before))
    return paragraph(overall, comparing.shifts(after.words, Comparison(after.domain, ours, theirs, noise)))


def degree_change(before: Scene, after: Scene) -> str:
    change = graduating.change(after.words, after.state, *_graduations(before, after))
    return f"That {change or 'makes no measurable difference to when you graduate'}."


def _graduations(before: Scene, after: Scene) -> tuple[Graduation, Graduation]:
    old, new = _graduation(before), _graduation(after)
    if graduating.on_time(before.words, before.state) != graduating.on_time(after.words, after.state):
        new = replace(new, on_time=old.on_time)  # chances of different things
    return old, new


def _graduation(scene: Scene) -> Graduation:
    if scene.ended:
        return Graduation(0.0, 0.0, float(is_on_time(scene.domain, scene.state)), 0)
    return graduation(scene.planner, scene.state, scene.best.choice)
