"""The advice, the choices and the state as they stand."""

import math
from typing import Any

from tutor.dialogue.answers.exchange import RECOMMEND, Exchange, Found
from tutor.explain.standing import RankedChoices, Standing, StateShown
from tutor.language.request.decision import Options, Recommend
from tutor.language.request.workings import ShowState
from tutor.language.wording.charts import MOST_BARS
from tutor.model.domain import Domain
from tutor.planning.interface import Ranking


def recommend(_: Recommend, exchange: Exchange) -> Found[Standing]:
    return Found(exchange.scene.standing, subject=RECOMMEND)


def options(_: Options, exchange: Exchange) -> Found[RankedChoices]:
    scene = exchange.scene
    return Found(
        RankedChoices(scene.ranking, scene.prospects),
        listed=[option.choice for option in scene.ranking.options[:MOST_BARS]],
        fields=lambda: {"choices": choice_fields(scene.domain, scene.ranking)},
    )


def choice_fields(domain: Domain, ranking: Ranking) -> list[dict[str, Any]]:
    has_ties = sum(each.tied for each in ranking.options[:2]) > 1
    return [
        {
            "actions": domain.names(option.choice),
            "value": option.value if math.isfinite(option.value) else None,
            "tied": option.tied and has_ties,
            **({} if ranking.exact else {"margin": option.margin}),
        }
        for option in ranking.options
    ]


def state(request: ShowState, exchange: Exchange) -> Found[StateShown]:
    scene = exchange.scene
    return Found(
        StateShown(scene.standing, tuple(scene.domain.column_at[name] for name in request.variables))
    )
