"""The layers of “more detail” about a scene."""

from tutor.dialogue.answers.exchange import Exchange, Layer
from tutor.language.wording import layers
from tutor.language.wording.layers import frames_layer as frames_layer
from tutor.language.wording.layers import layer as layer


def figure_layers(exchange: Exchange) -> list[Layer]:
    return layers.figure_layers(exchange.words, exchange.scene.ranking, exchange.scene.prospects)
