"""How well questions are understood: `python -m benchmarks.understanding [FILE...] [--misses]`.

Each line of FILE has a `domain` (a name, or a path from FILE), the lines typed `before`, the `text`, its
`intent`, and the names of the actions and variables that it is `about`.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from statistics import mean, median, quantiles

import tutor
from tutor.language.understanding.links import Links

QUESTIONS = sorted(Path(__file__).with_name("questions").glob("*.jsonl"))
FIRST_QUESTION = """
import time, tutor
domain = tutor.load("advising")
start = time.perf_counter()
from tutor.language.request import Context
from tutor.language.understanding import Listener
Listener(domain).understand({!r}, Context())
print(time.perf_counter() - start)
"""
load = cache(tutor.load)


@dataclass(frozen=True)
class Result:
    question: dict
    intent: str
    about: tuple[str, ...]
    seconds: float

    @property
    def intent_is_right(self) -> bool:
        return self.intent == self.question["intent"]

    @property
    def entities_are_right(self) -> bool:
        return self._entities(self.about) == self._entities(self.question["about"])

    @property
    def is_confidently_wrong(self) -> bool:
        """Answered as another kind of question, without asking back or declining."""
        return not self.intent_is_right and self.intent not in ("clarify", "unknown")

    @property
    def changes_state_wrongly(self) -> bool:
        is_right = self.intent_is_right and self.entities_are_right
        return not is_right and self.intent in ("act", "set_state", "prefer", "undo", "quit")

    def _entities(self, names: Iterable[str]) -> set[str]:
        """A course's action and its variable are one entity."""
        variable_of = Links(load(self.question["domain"])).course_variable
        return {variable_of.get(name, name) for name in names}


def results(path: Path) -> Iterator[Result]:
    for line in path.read_text(encoding="utf-8").splitlines():
        question = json.loads(line)
        if question["domain"].endswith(".yaml"):
            question["domain"] = str(path.parent / question["domain"])
        chat = tutor.Conversation(load(question["domain"]))
        for text in question["before"]:
            chat.ask(text)
        context = chat.context()
        chat.listener.understand("wat about the thing", context)  # indexes the domain, which is done once
        start = time.process_time()
        chat.listener.understand(question["text"], context)
        seconds = time.process_time() - start
        reply = chat.ask(question["text"])
        yield Result(question, reply.intent, tuple(reply.about), seconds)


def first_question(text: str) -> float:
    """The time to import, load and understand, in a new process."""
    command = [sys.executable, "-c", FIRST_QUESTION.format(text)]
    return median(float(subprocess.check_output(command)) for _ in range(3))


def rows(found: list[Result]) -> Iterator[tuple[str, str]]:
    def share(flags: Iterable[bool]) -> str:
        return f"{mean(flags):.1%}"

    times = [1000 * result.seconds for result in found]
    yield "Questions", str(len(found))
    yield "Intent right", share(result.intent_is_right for result in found)
    yield "Entities right", share(result.entities_are_right for result in found)
    yield "Both right", share(result.intent_is_right and result.entities_are_right for result in found)
    yield "Asked back", share(result.intent == "clarify" for result in found)
    yield "Wrongly declined", share(r.intent == "unknown" and not r.intent_is_right for r in found)
    yield "Confidently wrong", share(result.is_confidently_wrong for result in found)
    yield "State changed wrongly", share(result.changes_state_wrongly for result in found)
    yield "Time a question, median", f"{median(times):.1f} ms"
    yield "Time a question, 99th percentile", f"{quantiles(times, n=100)[-1]:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=QUESTIONS)
    parser.add_argument("--misses", action="store_true", help="list the questions that were misunderstood")
    arguments = parser.parse_args()
    sets = [list(results(path)) for path in arguments.files]
    for result in chain(*sets) if arguments.misses else ():
        if not (result.intent_is_right and result.entities_are_right):
            print(json.dumps(result.question), "->", result.intent, list(result.about))
    print("| Measure |", " | ".join(f"`{path.name}`" for path in arguments.files), "|")
    print("| --- |" + " ---: |" * len(sets))
    for cells in zip(*map(rows, sets), strict=True):
        print(f"| {cells[0][0]} |", " | ".join(figure for _, figure in cells), "|")
    stock, free = first_question("why?"), first_question("wat about databses")
    print(f"\nAdded to start-up: {stock:.2f} s with a stock question, {free:.2f} s with a free one.")


if __name__ == "__main__":
    main()
