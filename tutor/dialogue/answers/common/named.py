"""The actions, variables and choices that a request is about."""

from tutor.dialogue.answers.exchange import Exchange
from tutor.explain.effects import own_action
from tutor.explain.obstacles import allowed
from tutor.model.preferences import actions_under
from tutor.model.variables import Choice


def named_actions(exchange: Exchange) -> Choice:
    """A course's variable stands for taking it, and a concept for the best action under it."""
    scene, request = exchange.scene, exchange.request
    attempts = (own_action(scene.domain, scene.domain.column_at[name]) for name in request.variables)
    if named := exchange.actions or tuple(sorted({at for at in attempts if at is not None})):
        return named
    under = [at for topic in request.concepts for at in actions_under(scene.domain, topic)]
    ranked = [at for option in scene.ranking.options for at in option.choice]
    return tuple([at for at in (*ranked, *allowed(scene.domain, scene.state), *under) if at in under][:1])


def named_columns(exchange: Exchange) -> list[int]:
    """The variables asked about: by name, by value, as what an action changes, or under a concept."""
    domain, request = exchange.scene.domain, exchange.request
    names = [*request.variables, *(fact.variable for fact in request.facts)]
    columns = [domain.column_at[name] for name in names]
    columns = columns or [at for action in exchange.actions for at in domain.rules.actions[action].effects]
    for topic in () if columns else request.concepts:
        if topic.kind == "defines" and topic.name in domain.rules.defines:
            columns += domain.rules.defines[topic.name].indices("variable")
        for at in range(len(domain.variables)):
            own = exchange.words.column_topic(at)
            if any(topic in domain.frames.lineage(each) for each in (own, *domain.frames.components(own))):
                columns.append(at)
    return list(dict.fromkeys(columns))
