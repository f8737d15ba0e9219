"""One exchange of a conversation, as it is kept, replayed and exported."""

from dataclasses import dataclass

from tutor.language.blocks import Block
from tutor.language.plain_text import as_text


@dataclass(frozen=True)
class Turn:
    question: str | None  # None for an opening
    blocks: tuple[Block, ...]

    @property
    def text(self) -> str:
        return as_text(self.blocks)
