"""How one choice's outcomes compare with another's, as claims with their figures."""

from dataclasses import dataclass

from tutor.explain.backup import Backup
from tutor.explain.comparison import Contrast
from tutor.language.grammar import amount
from tutor.language.wording import figures
from tutor.language.wording.outcomes import EVENTS, Kind, bare_figures, kind_of, outcome, with_unit
from tutor.language.words import Words


@dataclass(frozen=True)
class Form:
    """The ways of saying one kind of figure. "{}" is the outcome."""

    better: str
    best: str
    as_good: str
    heading: str = ""  # the figure as a noun phrase, where it has one


_NEXT_TO_NONE = 0.01
_ANY = "any other choice"
FORMS: dict[Kind, Form] = {
    "chance": Form(
        "gives a better chance of {}",
        "gives the best chance of {}",
        f"gives as good a chance of {{}} as {_ANY}",
        "the chance of {}",
    ),
    "risk": Form(
        "has a lower risk of {}",
        "has the lowest risk of {}",
        f"has as low a risk of {{}} as {_ANY}",
        "the risk of {}",
    ),
    "time": Form(
        "gives more time {}",
        f"gives more time {{}} than {_ANY}",
        f"gives as much time {{}} as {_ANY}",
        "the time spent {}",
    ),
    "gain": Form(
        "leads to {} more often",
        f"leads to {{}} more often than {_ANY}",
        f"leads to {{}} as often as {_ANY}",
    ),
    "danger": Form(
        "guards better against {}",
        "is the best guard against {}",
        f"guards against {{}} as well as {_ANY}",
    ),
    "cost": Form(
        "means {} less often",
        f"means {{}} less often than {_ANY}",
        f"means {{}} no more often than {_ANY}",
    ),
    "duration": Form(
        "takes fewer {}",
        f"takes fewer {{}} than {_ANY}",
        f"takes no more {{}} than {_ANY}",
        "the number of {} to go",
    ),
    "more": Form(
        "brings more {}",
        f"brings more {{}} than {_ANY}",
        f"brings as many {{}} as {_ANY}",
        "the number of {}",
    ),
    "fewer": Form(
        "means fewer {}",
        f"means fewer {{}} than {_ANY}",
        f"means no more {{}} than {_ANY}",
        "the number of {}",
    ),
    "losses": Form(
        "loses less on {}", "loses least on {}", f"loses no more on {{}} than {_ANY}", "the loss on {}"
    ),
    "points": Form(
        "scores better on {}", "scores best on {}", f"scores as well on {{}} as {_ANY}", "the score on {}"
    ),
}


def claim(words: Words, contrast: Contrast) -> str:
    """A predicate with no figures: "guards better against X"."""
    name = outcome(words, contrast.measure)
    if _is_all_but_avoided(words, contrast):
        ours, _ = _both_figures(words, contrast)
        return f"entirely avoids {name}" if ours == "0" else f"almost entirely avoids {name}"
    form = FORMS[kind_of(words, contrast.measure)]
    return {"alone": form.best, "shared": form.as_good, "none": form.better}[contrast.standing].format(name)


def lead(words: Words, contrast: Contrast, rival: str = "") -> str:
    """A claim and its figures: "guards better against X: about 0.32 times, against 0.39 if you `rival`"."""
    measure, claimed = contrast.measure, claim(words, contrast)
    ours, theirs = _both_figures(words, contrast)
    otherwise = f" if you {rival}" if rival else ""
    if _is_all_but_avoided(words, contrast):
        if theirs == "0" or theirs.startswith("under"):
            return claimed
        return f"{claimed}, which would happen {with_unit(words, measure, theirs)}{otherwise or ' otherwise'}"
    figure = with_unit(words, measure, ours, contrast.margin)
    if kind_of(words, measure) == "danger":
        figure = f"expect that {figure}"
    if contrast.standing == "shared":
        return f"{claimed}: {figure}"
    return f"{claimed}: {figure}, against {theirs}{otherwise}"


def _both_figures(words: Words, contrast: Contrast) -> list[str]:
    return bare_figures(
        words, contrast.measure, contrast.ours, contrast.theirs, estimated=contrast.margin > 0
    )


def _is_all_but_avoided(words: Words, contrast: Contrast) -> bool:
    if kind_of(words, contrast.measure) not in ("danger", "cost"):
        return False
    ours, _ = _both_figures(words, contrast)
    return ours == "0" or ours.startswith("under") or contrast.ours < _NEXT_TO_NONE * contrast.theirs


def shift(words: Words, contrast: Contrast) -> str:
    """A clause on how a figure moves, from theirs to ours."""
    measure = contrast.measure
    new, old = _both_figures(words, contrast)
    kind, moves = kind_of(words, measure), "rises" if contrast.ours > contrast.theirs else "falls"
    if kind in EVENTS:
        if new == "0":
            return f"{outcome(words, measure)} never happens, instead of {with_unit(words, measure, old)}"
        often = "more" if moves == "rises" else "less"
        return (
            f"expect {outcome(words, measure)} {often} often: "
            f"{with_unit(words, measure, new)} instead of {old}"
        )
    heading = FORMS[kind].heading.format(outcome(words, measure))
    figure = with_unit(words, measure, new, contrast.margin).removeprefix("about ")
    return f"{heading} {moves} from {'' if old.endswith('%') else 'about '}{old} to {figure}"


def now_and_later(words: Words, ours: Backup, theirs: Backup, subject: str, rival: str) -> str:
    now, now_theirs = figures.scores(ours.reward, theirs.reward)
    later, later_theirs = figures.scores(ours.value - ours.reward, theirs.value - theirs.reward)
    this_step = f"{amount(now, 'point')} this {words.step}"
    sets_up = f"sets you up better: {later} later, against {later_theirs}"
    if now == now_theirs:
        return f"{subject} scores the same {this_step} as if you {rival}, but {sets_up}."
    against = f"against {now_theirs} if you {rival}"
    if ours.reward < theirs.reward:
        return f"{subject} scores only {this_step}, {against}. But it {sets_up}."
    worth = "the same" if later == later_theirs else f"{later}, against {later_theirs}"
    return f"{subject} scores {this_step}, {against}. What follows is worth {worth}."
