"""What must hold of every row of the table of request kinds."""

import json
import random

import pytest

from tests.random_requests import random_struct
from tests.talking import domain, talk
from tutor.dialogue.kinds import kinds_of, tagged_classes
from tutor.dialogue.position import Position
from tutor.language.request import Context
from tutor.language.understanding import Listener
from tutor.storage.codec import decode, encode

EXAMPLES = {
    (row.example_domain or name, text): kind
    for name in ("plant", "degree")
    for kind, row in kinds_of(domain(name)).items()
    if name == "plant" or row is not kinds_of(domain("plant")).get(kind)
    for text in row.examples
}


@pytest.mark.parametrize(("name", "text"), EXAMPLES)
def test_each_example_is_read_as_its_kind(name, text):
    assert [type(each) for each in Listener(domain(name)).understand(text, Context())] == [
        EXAMPLES[name, text]
    ]


@pytest.mark.parametrize("name", ["plant", "machine", "electives", "robot", "advising", "degree"])
def test_any_request_gets_an_answer_and_only_a_change_changes_anything(name):
    rng, chat = random.Random(name), talk(name)
    chat.writes_files = False
    kinds = list(kinds_of(chat.domain))
    for kind in rng.sample(kinds, len(kinds)):
        request, real = random_struct(rng, kind, chat.domain), chat.position.where.real
        reply = chat.ask(request)
        assert reply.text.strip(), request
        assert json.loads(json.dumps(reply.as_dict()))["requests"][0]["kind"] == request.kind
        assert reply.changed == (chat.position.where.real != real)
        assert request.changes or not reply.changed, request
        assert decode(encode(chat.position), Position, tagged_classes(chat.domain)) == chat.position
