import math

import numpy as np
import pytest

from tutor.dialogue.position import Place, Position, Whereabouts
from tutor.language.blocks import Bar, Bars, Block
from tutor.language.request.changes import SetState
from tutor.language.request.parts import Fact
from tutor.model.frames import Topic
from tutor.model.preferences import Preference
from tutor.storage.codec import decode, encode


def test_a_position_comes_back_with_its_types_and_stores_no_class_name():
    place = Place((("rush", False), ("spares", 0)), (Preference("ban", Topic("actions", "run")),))
    request = SetState((Fact("wear", "néw"),))
    position = Position(Whereabouts(place), history=(Whereabouts(place, place),), last=request)
    assert repr(decode(encode(position), Position, [SetState])) == repr(position)
    assert encode(position).islower()


def test_fields_may_be_added_and_dropped():
    assert decode('{"label":"a","length":0.5,"figure":"1","colour":"red"}', Bar) == Bar("a", 0.5, "1")


def test_numpy_scalars_infinities_and_undecodable_text_are_kept():
    blocks = (Bars((Bar("a", -math.inf, "", np.True_),)), "\udce9")
    assert decode(encode(blocks), tuple[Block, ...]) == blocks


@pytest.mark.parametrize(
    "text", ["", "{", '{"label":"a"}', '{"kind":"bars"}', '{"kind":"Popen","args":"ls"}']
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError):
        decode(text, Block)
