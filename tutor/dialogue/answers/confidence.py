"""How firm the advice is, and where its figures come from."""

from tutor.dialogue.answers.exchange import Exchange, Found
from tutor.explain.certainty import Certainty, attributed
from tutor.language.request.decision import Confidence, Sources
from tutor.planning import posterior

_MOST_RIVALS = 3


def confidence(request: Confidence | Sources, exchange: Exchange) -> Found[Certainty]:
    scene, rival = exchange.scene, exchange.scene.rival
    rivals = [option.choice for option in scene.valued if not option.tied][:_MOST_RIVALS]
    found = posterior.confidence(scene.planner, scene.state, [scene.best.choice, *rivals])
    evidence, redrawn = found.evidence if found else (), found if rivals else None
    in_question = {*scene.best.choice, *(rival.choice if rival else ())}
    fields = {
        "margin": scene.ranking.value - rival.value if rival else None,
        "ahead": redrawn.ahead if redrawn else None,
        "redraws": redrawn.redraws if redrawn else 0,
        "samples": [{"name": each.name, "observed": each.observed} for each in evidence],
    }
    return Found(
        Certainty(
            scene.ranking, rival, redrawn, attributed(scene.domain, evidence, in_question), scene.prospects
        ),
        fields=lambda: {"confidence": fields},
    )
