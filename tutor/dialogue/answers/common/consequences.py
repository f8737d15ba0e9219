"""What a change of state or of preferences does to the advice and to the outlook."""

from dataclasses import replace

from tutor.dialogue.answers.common.advised import advice_now, outlook
from tutor.dialogue.scene import Scene
from tutor.explain.comparison import Comparison
from tutor.explain.graduation import Graduation, graduation, is_degree
from tutor.language import advice, figures, graduating, reasons
from tutor.language.grammar import amount, paragraph, sentence
from tutor.language.words import Words

_MOST_SHIFTS = 2


def advice_change(before: Scene, after: Scene, would: bool = False) -> str:
    if after.ended:
        return advice_now(after)
    words, new = after.words, after.best.choice
    what = advice.choice_with_load(words, new)
    if before.ended:
        return advice_now(after)
    old = before.best.choice
    if new == old:
        return f"My advice {'would stay' if would else 'stays'} the same: {what}."
    still_good = any(
        option.tied and not option.stalls and option.choice == old for option in after.ranking.options
    )
    kept = tuple(at for at in old if at in new)
    rather = "" if len(old) > 2 else f", rather than {words.choice(old)}"
    if kept:
        rather = f", and to {words.instead(kept, old)}" if kept != old and words.courses(old) else ""
    if still_good and after.ranking.exact:
        return f"It {'would be' if would else 'is now'} just as good to {what} as to {words.choice(old)}."
    return f"My advice {'would be' if would else 'is now'} to {what}{rather}."


def outlook_change(before: Scene, after: Scene) -> str:
    """From one state to another, under the same rewards."""
    if is_degree(after.domain) and not after.ended:
        change = degree_change(before, after)
        return paragraph(change, outlook(after, with_chance="chance" not in change))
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
    return paragraph(overall, *shifts(after.words, Comparison(after.domain, ours, theirs, noise)))


def degree_change(before: Scene, after: Scene) -> str:
    old, new = (_graduation(each) for each in (before, after))
    if graduating.on_time(before.words, before.state) != graduating.on_time(after.words, after.state):
        new = replace(new, on_time=old.on_time)  # chances of different things
    change = graduating.change(after.words, after.state, old, new)
    return f"That {change or 'makes no measurable difference to when you graduate'}."


def _graduation(scene: Scene) -> Graduation:
    if not scene.ended:
        return graduation(scene.planner, scene.state, scene.best.choice)
    assert scene.domain.curriculum
    on_time = scene.domain.holds(scene.domain.rules.defines[scene.domain.curriculum.on_time], scene.state)
    return Graduation(0.0, 0.0, float(on_time), 0)


def shifts(words: Words, comparison: Comparison) -> list[str]:
    """The figures that move most. One that is only the points over again is left out."""
    moved = [each for each in comparison.shifts() if not each.is_slight]
    telling = [each for each in moved if each.measure.kind != "points" or len(moved) > 1]
    return [sentence(reasons.shift(words, each)) for each in telling[:_MOST_SHIFTS]]
