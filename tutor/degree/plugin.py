"""Where a degree plugs into the conversation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tutor.degree.curriculum import Curriculum
from tutor.dialogue.plugin import Plugin

if TYPE_CHECKING:
    from collections.abc import Mapping

    from msgspec import Struct

    from tutor.degree.wording.words import DegreeWords
    from tutor.dialogue.kind import Kind
    from tutor.model.domain import Domain


class Degree(Plugin):
    """The `extension` of any domain whose actions are courses."""

    def __init__(self, curriculum: Curriculum) -> None:
        self.curriculum = curriculum

    def words(self, domain: "Domain") -> "DegreeWords":
        from tutor.degree.wording.words import DegreeWords

        return DegreeWords(domain, self.curriculum)

    def sentences(self) -> "Mapping[type[Struct], str]":
        from tutor.degree.wording.sentences import SENTENCES

        return SENTENCES

    def kinds(self) -> Sequence["Kind[Any, Any]"]:
        from tutor.degree import kinds

        return (*kinds.ON_ANY_COURSES, *(kinds.ON_A_WHOLE_DEGREE if self.curriculum.on_time else ()))
