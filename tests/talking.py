"""Ways to start a conversation in a test, and to put every kind of request to it."""

from functools import cache
from pathlib import Path

from msgspec import structs

import tutor
from tests.random_requests import random_struct
from tutor.dialogue.kinds import kinds_of
from tutor.language.request.changes import Act
from tutor.language.request.decision import Why, WhyNot
from tutor.language.request.outlook import WhatIf
from tutor.language.request.parts import HERE, Override, Parameter
from tutor.language.request.talk import Coach, MoreDetail
from tutor.model.reader import parse_domain

EXAMPLES = Path(__file__).parent / "examples"


@cache
def domain(name):
    """An example or a bundled domain, solved once for all the tests."""
    path = EXAMPLES / f"{name}.yaml"
    return tutor.load(path if path.exists() else name)


def talk(name, state=None, level=None, **options):
    return tutor.Conversation(domain(name), state, level, **options)


def many_jobs(count):
    """Each job is done at a try with the chance 0.8, and four can be tried at once."""
    names = [f"job{at}" for at in range(count)]
    actions = (
        f"do_{name}: {{when: not {name}, priority: 1, effects: {{{name}: {{true: 0.8, false: rest}}}}}}"
        for name in names
    )
    return f"""
        variables: {{{", ".join(f"{name}: bool" for name in names)}}}
        actions: {{{", ".join(actions)}}}
        choose: {{min: 1, max: 4}}
        end: {" and ".join(names)}
        rewards: {{time: [{{reward: -1}}]}}
    """


def talk_about(text, state=None, level=None):
    return tutor.Conversation(parse_domain(text), state, level)


def random_request(rng, model):
    """Any kind, about any of the domain's things, whether or not it makes sense where things stand."""
    kinds = [kind for kind, row in kinds_of(model).items() if row.help or kind is Coach]
    kind = rng.choice([*kinds, *[MoreDetail] * 6, Act, Act, Why, WhyNot, WhatIf])
    request = random_struct(rng, kind, model, density=rng.choice([0.05, 0.15]))
    if getattr(request, "where", HERE).overrides:  # a number drawn at random seldom suits its parameter
        discount = Override(Parameter("discount"), rng.choice([0.5, 1.0]))
        return structs.replace(request, where=structs.replace(request.where, overrides=(discount,)))
    return request
