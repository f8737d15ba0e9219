"""What is said to a kind of request that has no row in the table."""

from tutor.dialogue.answers.exchange import Answer, Exchange


def dispatch(exchange: Exchange) -> Answer:
    return Answer(["I can't answer that."])
