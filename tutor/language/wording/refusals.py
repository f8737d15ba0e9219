"""Why a request can't be met as it stands."""

from collections.abc import Sequence

from tutor import limits
from tutor.language.words import Words
from tutor.model.variables import State

NO_SUCH_VALUE = "The model has no such value."
NOT_FOR_THIS_DOMAIN = "This model has nothing to answer that from."
TOO_LONG = f"That is over the limit of {limits.QUESTION_CHARACTERS:,} characters. Please ask more briefly."


def one_value(name: str) -> str:
    return f"Please give one value for {name}."


def which_value(words: Words, column: int) -> str:
    return f"Which value of {words.column(column)} do you mean?"


def no_fact(words: Words, state: State) -> str:
    return f"Tell me the fact and its value, as in “set {words.column(0)} to {words.value(0, state[0])}”."


def unsolvable(cause: str) -> str:
    return f"I can't advise on that, so I have changed nothing. {cause}"


def with_readings(text: str, readings: Sequence[str]) -> str:
    return "\n".join([text, *(f"{at}. {reading}" for at, reading in enumerate(readings, 1))])
