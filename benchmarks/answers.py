"""How quickly the Python API answers, cold and then on a solved domain: `python -m benchmarks.answers`."""

import multiprocessing
import resource
import time
from collections.abc import Callable

import tutor
from tutor.language.wording import suggestions

DOMAINS = ("plant", "handwashing", "advising", "degree")
ON_A_SOLVED_DOMAIN = (
    *("why?", "more detail", "prove it", "{why_not}", "what are my options?", "what matters most?"),
    *(
        "what would change the advice?",
        "when should I {action}?",
        "what is the plan?",
        "what are my chances?",
    ),
    *("how sure are you?", "show the calculation", "what is {variable}?", "where do things stand?"),
)
THAT_MAY_SOLVE_AGAIN = ("{what_if}", "do it", "{reward} matters more to me", "what if the discount were 0.9?")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(name: str) -> dict[str, str]:
    """Run in a fresh process, so that nothing is solved or remembered."""
    tutor.Conversation(tutor.load("plant")).ask("so tell me, why is that?")  # imports
    start = time.perf_counter()
    chat = tutor.Conversation(tutor.load(name))
    loading = time.perf_counter() - start
    proving = seconds(lambda: chat.scene.proof(chat.scene.field()))
    explaining = proving + seconds(lambda: chat.ask("why?"))
    scene = chat.scene
    names = {
        "why_not": suggestions.why_not(scene),
        "what_if": suggestions.what_if(scene),
        "action": scene.words.action(scene.best.choice[0]),
        "variable": scene.words.column(0),
        "reward": scene.words.named("rewards", scene.domain.rules.rewards[0].name),
    }
    times = {
        "Load the file": loading,
        "Solve, and find the minimal sufficient explanation": proving,
        "The whole first “why?”, solving included": explaining,
        "Understand a messy question": seconds(
            lambda: chat.read("ok but wich thing matters the most here tho")
        ),
    }
    for question in (*ON_A_SOLVED_DOMAIN, *THAT_MAY_SOLVE_AGAIN):
        position = chat.position
        times[f"`{question}`"] = seconds(lambda question=question: chat.ask(question.format(**names)))
        chat.position = position if question in THAT_MAY_SOLVE_AGAIN else chat.position
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {what: f"{1000 * took:,.0f} ms" for what, took in times.items()} | {
        "Peak memory": f"{peak:.0f} MB"
    }


def main() -> None:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        columns = pool.map(measure, DOMAINS, chunksize=1)
    print("| Work | " + " | ".join(f"`{name}`" for name in DOMAINS) + " |")
    print("| --- |" + " ---: |" * len(DOMAINS))
    for what in columns[0]:
        print(f"| {what} | " + " | ".join(column[what] for column in columns) + " |")


if __name__ == "__main__":
    main()
