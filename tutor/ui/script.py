"""A transcript's questions, which a presenter steps through."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class Script:
    questions: Sequence[str]
    asked: int = 0

    def take(self) -> str | None:
        if self.asked == len(self.questions):
            return None
        self.asked += 1
        return self.questions[self.asked - 1]

    def put_back(self) -> None:
        """A question that was stopped comes up again."""
        self.asked -= 1

    @property
    def cue(self) -> str:
        if self.asked == len(self.questions):
            return "End of the transcript. Ask your own, or Ctrl+Q to leave."
        return f"Enter asks {self.asked + 1} of {len(self.questions)}: {self.questions[self.asked]}"
