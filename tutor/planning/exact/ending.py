"""Which states and policies surely end. These are questions about the graph, and need no values."""

import numpy as np

from tutor.model.choices import Flags
from tutor.model.pairs import Indices
from tutor.planning.exact.operators import NEVER, NOWHERE, Operator
from tutor.planning.exact.solution import StepSolution
from tutor.progress import checkpoint


def surely_ending(operator: Operator, allowed: Flags) -> Flags:
    """Drop the states that can't end, and the pairs that risk them, until none is left."""
    while True:
        checkpoint("finding the choices that surely end")
        hopeful = operator.leading_to(operator.stopped & ~operator.faulty, allowed)
        if hopeful.all():
            return allowed
        kept = allowed & hopeful[operator.layout.owners] & (operator.kernel.chance_of(~hopeful) == 0)
        if np.array_equal(kept, allowed):
            return allowed
        allowed = kept


def endless(operator: Operator, policy: Indices) -> Flags:
    """The states from which the policy may never end."""
    chain, states = operator.kernel.select(policy), np.arange(len(policy))
    trapped = (chain.steps_to(operator.stopped, states) == NEVER) & (policy != NOWHERE)
    return chain.steps_to(trapped, states) < NEVER if trapped.any() else trapped


def made_to_end(operator: Operator, policy: Indices, allowed: Flags) -> Indices:
    """The policy, but where it may never end, the first allowed pair that makes progress."""
    stuck, layout = endless(operator, policy), operator.layout
    if not stuck.any():
        return policy
    candidates = allowed & stuck[layout.owners]
    kernel, owners = operator.kernel_of(candidates)
    progress = ~stuck[layout.owners]
    progress[candidates] = kernel.nearing(kernel.steps_to(~stuck, owners), owners)
    return np.where(stuck, layout.first(progress), policy)


def stalling(solution: StepSolution, row: int, tied: Indices) -> Flags:
    """Which of a state's tied pairs make no progress: made every time, they would never end."""
    operator, elsewhere = solution.operator, solution.advice.copy()
    elsewhere[row] = NOWHERE
    ending = operator.kernel.select(elsewhere).steps_to(operator.stopped, np.arange(len(elsewhere))) < NEVER
    # A tied pair before the advised one was passed over for that very reason.
    stalls: Flags = (operator.kernel.select(tied).chance_of(ending) == 0) | (tied < solution.advice[row])
    return stalls
