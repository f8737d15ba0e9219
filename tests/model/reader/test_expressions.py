import random
from itertools import product

import pytest
import yaml

from tests.reference import Model
from tests.reference.expressions import Names
from tutor import TutorError
from tutor.model.faults import undefined
from tutor.model.reader import parse_domain

FILE = {
    "horizon": 5,
    "variables": {
        "n": {"range": [-2, 12]},
        "flag": "bool",
        "wear": ["new", "worn", "broken"],
        "grade": ["fail", "pass", "A-", "very good"],
        "lamp": ["on", "off"],
        "size": ["1", "2.50", "010", "1234567", "many"],
    },
    "start": {"n": 7, "flag": True, "wear": "worn", "grade": "A-", "lamp": "on", "size": "010", "step": 2},
    "actions": {"go": {}},
}
DEFINES = {"twice": "2 * once", "once": "n", "band": "new if n < 3 else broken"}
WORDS = "n flag wear grade lamp size band new many pass on 'A-' '' go step rest 0 1.5 1e999 1j None ..."


def text_with(expression):
    return yaml.safe_dump(FILE | {"define": DEFINES | {"result": expression}}, sort_keys=False)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + 2 * n - 4 / 8", 14.5),
        ("-n // 2", -4),
        ("-n % 3", 2),
        ("+n", 7),
        ("010 + 1e-3 + 1e-03 + .5", 10.502),
        ("flag + flag + true - false", 3),
        ("-flag", -1),
        ("0 < n <= 7 != 8", 1),
        ("9 < n < 12", 0),
        ("n in (1, 7)", 1),
        ("n not in [1, 7]", 0),
        ("n in (7)", 1),
        ("n in ()", 0),
        ("not flag or n > 5 and flag", 1),
        ("flag and 5", 5),
        ("0 or n", 7),
        ("1 if n < 0 else 2 if n < 9 else 3", 2),
        ("min(n, 3, 5) + max(n, 9) + abs(-n)", 19),
        ("up(n) + down(n)", 14),
        ("up(flag) + down(down(flag))", 1),
        ("up(up(wear)) == broken and down(down(wear)) == new", 1),
        ("new < wear < broken", 1),
        ("worn == wear", 1),
        ("wear in (new, broken)", 0),
        ("min(wear, new) == new", 1),
        ("grade == 'A-' and grade > 'pass' and grade > pass and grade < 'very good'", 1),
        ("lamp == on and lamp < off and lamp and not down(lamp) == off", 1),
        ("flag == yes and flag != off", 1),
        ("size == 10 and size > 2.5 and size < 1234567 and size != many", 1),
        ("size == (1 if not flag else many)", 0),
        ("band > worn and band > wear", 1),
        ("twice + step", 16),
        ("1 / (n - 7) if n != 7 else 4", 4),
    ],
)
def test_meaning(expression, expected):
    domain = parse_domain(text_with(expression))
    scope, expr = domain.scope(domain.start), domain.rules.defines["result"]
    assert scope(expr) == pytest.approx(expected)
    assert not scope(undefined(expr))


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("waer == new", "Unknown name 'waer'. Did you mean 'wear'?"),
        ("wear == 'wron'", "'wron' is not a value of wear. Did you mean 'worn'?"),
        ("wear == many", "'many' is not a value of wear"),
        ("wear == 1", "'1' is not a value of wear"),
        ("wear + 1", "'wear' has named values"),
        ("not wear", "neither a number nor a condition"),
        ("n == new", "never a value"),
        ("wear < grade", "no order"),
        ("new < worn", "ordered only as the values of a variable"),
        ("n = 1", "Write == to compare"),
        ("flag && flag", "Write 'and'"),
        ("25%", "as a fraction"),
        ("wear == ‘new’", "straight quotes"),
        ("n ≥ −1", "plain characters"),
        ("(n + 1", "Check its brackets"),
        ("0,5", "decimals take a point"),
        ("n ** 2", "not allowed"),
        ("1 / 0", "divides by zero"),
        ("1e99 * 1e99", "over the limit"),
        ("1 / 1e-200", "over the limit"),
        ("sum(n)", "no function 'sum'"),
        ("min(n)", "two or more"),
        ("up(n + 1)", "takes a variable"),
        ("result + 1", "cycle in define: result → result"),
        ("", "missing"),
    ],
)
def test_fault(expression, message):
    with pytest.raises(TutorError, match=r"line \d+") as raised:
        parse_domain(text_with(expression))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "expression",
    [
        "open('{path}', 'w')",
        "__import__('pathlib').Path('{path}').touch()",
        "n.real",
        "[n][0]",
        "(lambda: n)()",
        "[x for x in (1, 2)]",
        "(x := 1)",
        "f'{{n}}'",
        "min(*(1, 2))",
        "max(1, 2, key=n)",
    ],
)
def test_python_beyond_the_subset_is_never_run(expression, tmp_path):
    with pytest.raises(TutorError):
        parse_domain(text_with(expression.format(path=(tmp_path / "made").as_posix())))
    assert not list(tmp_path.iterdir())


def random_number(rng, depth):
    if depth == 0:
        return rng.choice(["n", "flag", "twice", "step", "2", "0", "0.5", "true", "(wear > new)", "up(n)"])
    forms = ["{} + {}", "{} - {}", "{} * {}", "({} / {})", "({} // {})", "({} % {})", "-{}", "abs({})"]
    forms += ["({} < {} <= {})", "({} in ({}, {}))", "({} and {})", "({} or {})", "(not {})", "min({}, {})"]
    form = rng.choice([*forms, "({} if {} else {})"])
    return form.format(*(random_number(rng, rng.randrange(depth)) for _ in range(3)))


@pytest.mark.parametrize("seed", range(60))
def test_numbers_and_faults_are_pythons(seed):
    text = text_with(random_number(random.Random(seed), 4))
    model = Model(text.replace("- 12", "- 7"))
    cases = [{"n": n, "flag": flag} for n, flag in product((-2, 0, 1, 2), (False, True))]
    expected = []
    for values in cases:
        try:
            expected.append(Names(model, model.state(values))["result"])
        except ZeroDivisionError:
            expected.append(None)
    try:
        domain = parse_domain(text)
    except TutorError as error:
        assert "divides by zero" in str(error)
        assert set(expected) == {None}
        return
    expr = domain.rules.defines["result"]
    scopes = [domain.scope(domain.state(values)) for values in cases]
    assert [None if scope(undefined(expr)) else float(scope(expr)) for scope in scopes] == pytest.approx(
        [value if value is None else float(value) for value in expected]
    )


def test_any_expression_gives_a_result_or_an_error():
    rng = random.Random(0)
    words = WORDS.split()
    forms = ["{} {} {}", "({} {} {})", "{} {} {} {} {}", "{0} if {2} else {4}", "{0} in ({2}, {4})", "not {}"]
    forms += ["up({})", "abs({})", "max({0}, {2})", "-{}", "{}{}", "({0}, {2}) {1} {4}"]
    signs = ["+", "*", "/", "%", "==", "!=", "<", ">=", "and", "or", "in", "is", ",", "\0", "é", "\\", "#"]

    def expression(depth):
        if depth == 0:
            return rng.choice(words)
        parts = [rng.choice(signs) if at % 2 else expression(rng.randrange(depth)) for at in range(5)]
        return rng.choice(forms).format(*parts)

    results = 0
    for _ in range(600):
        try:
            domain = parse_domain(text_with(expression(2)))
        except TutorError:
            continue
        results += domain.scope(domain.start)(domain.rules.defines["result"]) is not None
    assert 30 < results < 570
