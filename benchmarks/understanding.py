"""How well lines are understood: `python -m benchmarks.understanding [FILE...] [--misses]`.

Each line of FILE has a `domain` (a name, or a path from FILE), the lines typed `before`, the `text`, its
`intent`, and the names of the actions and variables that it is `about`. Run it with MDP_TUTOR_ENCODER=off to
see what the sentence encoder adds.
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
from tutor.language.request import Request
from tutor.language.request.names import names_in
from tutor.language.understanding import Listener

QUESTIONS = sorted(Path(__file__).with_name("questions").glob("*.jsonl"))
FIRST_LINE = """
import time, tutor
chat = tutor.Conversation(tutor.load("advising"))
chat.opening()
start = time.process_time()
chat.read({!r})
print(time.process_time() - start)
"""
# The files have broad labels. Each of these intents is a narrower case of those beside it.
NARROWER = {
    **dict.fromkeys(("outcomes", "evaluate"), ("why_not", "what_if", "chance", "maths")),
    **dict.fromkeys(("figure", "method", "picture"), ("maths", "define", "confidence")),
    **dict.fromkeys(("courses", "gpa", "summary"), ("define", "state", "options")),
    **{"influence": ("relevance",), "threshold": ("when",), "edit": ("set_state", "prefer")},
}
load = cache(tutor.load)
listener = cache(lambda name: Listener(load(name)))


@dataclass(frozen=True)
class Result:
    question: dict
    requests: list[Request]
    seconds: float

    @property
    def intent(self) -> str:
        """That of the last request that is no decline, if there is one."""
        return next((each.intent for each in reversed(self.requests) if each.intent != "unknown"), "unknown")

    @property
    def intent_is_right(self) -> bool:
        intents = {self.intent, *(each.intent for each in self.requests if each.intent != "unknown")}
        return self.question["intent"] in intents.union(*(NARROWER.get(each, ()) for each in intents))

    @property
    def is_confidently_wrong(self) -> bool:
        """Answered as another kind of question, without asking back or declining."""
        return not self.intent_is_right and self.intent not in ("clarify", "unknown")

    @property
    def changes_wrongly(self) -> bool:
        """Makes a change that is of another kind than the label, or to something that it does not name."""
        changes = [each for each in self.requests if each.changes]
        named = {name.removeprefix("take_") for each in changes for name in names_in(each)}
        about = {name.removeprefix("take_") for name in self.question["about"]}
        is_a_change = self.question["intent"] in ("act", "set_state", "prefer", "undo")
        return bool(changes) and not (is_a_change and self.intent_is_right and (named <= about or not about))


def results(path: Path) -> Iterator[Result]:
    for line in path.read_text(encoding="utf-8").splitlines():
        question = json.loads(line)
        if question["domain"].endswith(".yaml"):
            question["domain"] = str(path.parent / question["domain"])
        context = _context(question["domain"], *question["before"])
        own = listener(question["domain"])
        own.understand("wat about the zebra", context)  # indexes the domain, which is done once
        start = time.process_time()
        requests = own.understand(question["text"], context)
        yield Result(question, requests, time.process_time() - start)


@cache
def _context(domain: str, *before: str):
    chat = tutor.Conversation(load(domain))
    for text in before:
        chat.ask(text)
    return chat.context()


def first_line(text: str) -> float:
    """The processor time to import, load and understand, in a new process that has given its opening."""
    command = [sys.executable, "-c", FIRST_LINE.format(text)]
    return median(float(subprocess.check_output(command)) for _ in range(3))


def rows(found: list[Result]) -> Iterator[tuple[str, str]]:
    def share(flags: Iterable[bool]) -> str:
        return f"{mean(flags):.1%}"

    times = [1000 * result.seconds for result in found]
    yield "Lines", str(len(found))
    yield "Intent right", share(result.intent_is_right for result in found)
    yield "Asked back", share(result.intent == "clarify" for result in found)
    yield "Wrongly declined", share(r.intent == "unknown" and not r.intent_is_right for r in found)
    yield "Confidently wrong", share(result.is_confidently_wrong for result in found)
    yield "Changed wrongly", share(result.changes_wrongly for result in found)
    yield "Time a line, median", f"{median(times):.1f} ms"
    yield "Time a line, 99th percentile", f"{quantiles(times, n=100)[-1]:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=QUESTIONS)
    parser.add_argument("--misses", action="store_true", help="list the lines that were misunderstood")
    arguments = parser.parse_args()
    sets = [list(results(path)) for path in arguments.files]
    for result in chain(*sets) if arguments.misses else ():
        if not result.intent_is_right or result.changes_wrongly:
            print(json.dumps(result.question), "->", [each.kind for each in result.requests])
    print("| Measure |", " | ".join(f"`{path.name}`" for path in arguments.files), "|")
    print("| --- |" + " ---: |" * len(sets))
    for cells in zip(*map(rows, sets), strict=True):
        print(f"| {cells[0][0]} |", " | ".join(figure for _, figure in cells), "|")
    lines = {
        "a stock line": "why?",
        "a plain one": "wat about databses",
        "an unusual one": "is 411 a snoozefest",
    }
    print(
        "\nAdded to start-up:",
        ", ".join(f"{first_line(text):.2f} s with {name}" for name, text in lines.items()),
    )


if __name__ == "__main__":
    main()
