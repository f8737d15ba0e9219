import math

import numpy as np
import pytest

from tutor.dialogue.position import Place, Position, Whereabouts
from tutor.language.blocks import Bar, Block
from tutor.language.legacy import Fact, Request
from tutor.model.frames import Topic
from tutor.model.preferences import Preference
from tutor.storage.codec import decode, encode


def test_a_position_comes_back_with_its_types():
    place = Place((("rush", False), ("spares", 0)), (Preference("ban", Topic("actions", "run")),))
    request = Request("what_if", facts=(Fact("wear", "néw \ud800"),))
    position = Position(Whereabouts(place), history=(Whereabouts(place, place),), last=request)
    assert repr(decode(encode(position), Position)) == repr(position)


def test_fields_may_be_added_and_dropped():
    stored = '{"is":"Bar","label":"a","length":0.5,"figure":"1","colour":"red"}'
    assert decode(stored, Block) == Bar("a", 0.5, "1", marked=False)


def test_numpy_scalars_and_infinities_are_kept():
    bar = Bar("a", -math.inf, "", np.True_)
    assert decode(encode(bar), Block) == bar


@pytest.mark.parametrize("text", ["", "{", '{"label":"a"}', '{"is":"Bar"}', '{"is":"Popen","args":"ls"}'])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError):
        decode(text, Block)
