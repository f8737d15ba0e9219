"""How the outlook differs between two scenes."""

from tutor.dialogue.scene import Scene
from tutor.explain.comparison import Comparison
from tutor.explain.payoff import Payoff, Side, payoff
from tutor.explain.steps import Prospects


def prospects_between(before: Scene, after: Scene) -> Prospects:
    old, new = before.ranking.value, after.ranking.value
    margins = sum(each.best.margin for each in (before, after) if not each.ended)
    noise = max(before.tolerance, after.tolerance) + margins
    is_same = abs(new - old) <= noise
    better, worse = (after, before) if new > old else (before, after)
    return Prospects(old, new, is_same, None if is_same else _leading(better, worse, noise))


def _leading(better: Scene, worse: Scene, noise: float) -> Payoff | None:
    """None where the two don't count the same things in the same way."""
    if better.ended or worse.ended or _terms(better) != _terms(worse):
        return None
    (ours,), (theirs,) = (each.prospects([each.best.choice]) for each in (better, worse))
    comparison = Comparison(better.domain, ours, theirs, noise)
    sides = [Side(each.planner, each.state, each.best.choice) for each in (better, worse)]
    contrasts = (comparison.contrast(name) for name in comparison.advantages[:1])
    return next((payoff(comparison, each, *sides) for each in contrasts), None)


def _terms(scene: Scene) -> object:
    domain = scene.domain
    amounts = [
        (reward.name, [each.amount.tag for each in reward.payments if each.amount.op == "const"])
        for reward in domain.rules.rewards
    ]
    return domain.columns, domain.discount, amounts
