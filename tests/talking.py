"""Ways to start a conversation in a test, and to put every kind of request to it."""

from functools import cache
from pathlib import Path

import tutor
from tutor.language.legacy import Fact, Request
from tutor.model.frames import Topic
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
    """Any intent, about any of the domain's things, whether or not it makes sense where things stand."""
    action, other = (tuple(rng.sample(list(model.action_at), 1)) for _ in range(2))
    variable, reward = rng.choice(model.variables), rng.choice(model.rules.rewards)
    fact = (Fact(variable.name, rng.choice(variable.values), negated=rng.random() < 0.2),)
    named, aim = (variable.name,), (Topic("rewards", reward.name),)
    concept = (
        rng.choice([*model.frames.by_topic, *(Topic("defines", name) for name in model.rules.defines), *aim]),
    )
    requests = [
        *map(
            Request,
            ("recommend", "why", "why_not", "options", "relevance", "when", "plan", "chance", "maths"),
        ),
        *map(Request, ("confidence", "state", "act", "act", "undo", "help", "define", "what_if", "prefer")),
        *[Request("more_detail")] * 8,
        *(Request(intent, actions=action) for intent in ("why", "why_not", "when", "define", "act", "maths")),
        *(Request(intent, actions=action) for intent in ("plan", "chance", "what_if", "relevance")),
        *(Request(intent, "nothing") for intent in ("why", "why_not", "act", "when")),
        *(Request(intent, variables=named) for intent in ("relevance", "define", "when", "what_if", "state")),
        *(Request(intent, facts=fact) for intent in ("what_if", "set_state", "chance", "act")),
        *(
            Request(intent, concepts=concept)
            for intent in ("define", "relevance", "why_not", "chance", "prefer")
        ),
        Request("why", "proof"),
        Request("why_not", actions=action, rivals=other),
        Request("why_not", without=action),
        Request("when", "rules", action),
        Request("what_if", "outcome", facts=fact),
        Request("what_if", discount=rng.choice([0.5, 1.0])),
        Request("what_if", horizon=rng.choice([1, 2])),
        Request("chance", concepts=aim, steps=rng.choice([None, 1, 3])),
        Request("chance", "duration", facts=rng.choice([fact, ()])),
        Request("maths", rng.choice(["stages", "policy"])),
        Request("prefer", rng.choice(["more", "less", "ignore"]), concepts=aim),
        Request("prefer", rng.choice(["more", "less", "ban", "insist", "skip"]), action),
        Request("undo", rng.choice(["leave", "leave", "restart", "preferences"])),
        Request("level", rng.choice(["novice", "intermediate", "advanced"])),
    ]
    return rng.choice(requests)
