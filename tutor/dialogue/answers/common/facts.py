"""The values and states that the facts in a request allow."""

import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.dialogue.answers.exchange import CannotAnswerError
from tutor.language.request.parts import Fact
from tutor.language.wording import refusals
from tutor.model.domain import Domain
from tutor.model.variables import States

_MOST_ALTERNATIVES = 1_000
_RELATIONS = {
    "": operator.eq,
    "below": operator.lt,
    "at_most": operator.le,
    "at_least": operator.ge,
    "above": operator.gt,
}


def allowed_positions(domain: Domain, fact: Fact) -> list[int]:
    variable = domain.columns[domain.column_at[fact.variable]]
    position = variable.position(fact.value)
    if not (fact.negated or fact.bound):
        return [position]
    if len(variable.values) > _MOST_ALTERNATIVES:
        raise CannotAnswerError(refusals.one_value(variable.name))
    fits = _RELATIONS[fact.bound]
    if positions := [at for at in range(len(variable.values)) if fits(at, position) != fact.negated]:
        return positions
    raise CannotAnswerError(refusals.NO_SUCH_VALUE)


def matching(domain: Domain, states: States, facts: Sequence[Fact]) -> NDArray[np.bool_]:
    fits = np.ones(len(states), dtype=np.bool_)
    for fact in facts:
        fits &= np.isin(states[:, domain.column_at[fact.variable]], allowed_positions(domain, fact))
    return fits
