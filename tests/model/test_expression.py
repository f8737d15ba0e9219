import numpy as np
import pytest

from tutor.model.expression import FALSE, TRUE, Scope, addends, build, const, leaf
from tutor.model.faults import FaultMessage, checked, diagnose, undefined

X, Y = leaf("variable", 0), leaf("variable", 1)


@pytest.mark.parametrize("op", ["add", "min", "max"])
def test_one_operand_is_its_own_result(op):
    assert build(op, const(3)) is const(3)
    assert build(op, X) is X


def test_constants_fold_and_equal_expressions_are_one_object():
    assert build("add", const(1), const(2)) is const(3)
    assert build("and", X, TRUE) is build("mul", X, TRUE) is build("cases", FALSE, Y, X) is X
    assert build("lt", X, Y) is build("lt", X, Y)


def test_small_integers_and_booleans_add_as_numbers():
    scope = Scope({X: np.array([100], np.int8), Y: np.array([True])}.get)
    assert scope(build("add", X, X, Y, Y)).tolist() == [202]


def test_addends_add_up_to_the_whole():
    whole = build(
        "mul", const(3), build("define", build("add", X, build("neg", build("add", Y, TRUE))), tag="d")
    )
    scope = Scope({X: 5, Y: 7}.get)
    assert [scope(term) for term in addends(whole)] == [15, -21, -3]


def test_a_fault_counts_only_where_it_is_reached():
    risky = checked(build("div", TRUE, X), build("eq", X, FALSE), FaultMessage(4, "It divides by {}."), X)
    guarded = build("cases", Y, risky, FALSE)
    scope = Scope({X: np.array([0, 0, 1]), Y: np.array([0, 1, 1])}.get)
    assert scope(undefined(guarded)).tolist() == [False, True, False]
    assert diagnose(guarded, Scope({X: 0, Y: 1}.get)) == (4, "It divides by 0.")
