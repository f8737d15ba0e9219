"""What matters most, and whether a variable or a reward matters."""

from collections.abc import Sequence

from tutor.explain.mattering import Mattering, Weighed
from tutor.explain.relevance import CLOSE_SECOND, Relevance
from tutor.language.blocks import Block
from tutor.language.grammar import agreeing, amount, listing, paragraph, sentence
from tutor.language.wording import charts, comparing, figures, teaching
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import frames_layer, layer
from tutor.language.wording.speech import Speech, Voice
from tutor.language.words import Words
from tutor.model.frames import Topic


def decides_nothing(words: Words, topics: Sequence[Topic]) -> str:
    return sentence(f"{agreeing(listing(map(words.label, topics)), 'decide')} nothing here")


def relevance(found: Mattering, voice: Voice) -> Speech:
    words, ranked, exact = voice.words, found.ranked, found.standing.ranking.exact
    columns = [each.column for each in found.asked]
    texts = [_variable(words, found, each) for each in found.asked]
    if found.left_out:
        texts.append(f"Ask about {listing(map(words.column, found.left_out), most=3)} separately.")
    texts += [_reward(words, found, name) for name in found.rewards]
    charted = 0 if texts else charts.MOST_BARS
    if not texts:
        top = [each for each in ranked[:1] if each.score]
        columns = [each.column for each in top]
        texts = [paragraph(_most_relevant(words, ranked), *(_swing(words, each, exact) for each in top))]
        if found.cause and [found.cause.column] != columns:
            fact = words.fact(found.cause.column, found.cause.position)
            texts.append(f"What decides the choice is another fact: {fact}.")
    lesson = teaching.variable_lesson(words, columns[0], "advanced") if columns else []
    texts[0] = paragraph(texts[0], teaching.text_of(lesson))

    def chart(part: Sequence[Relevance], *heading: str) -> list[Block]:
        is_telling = part and len(ranked) > 1 and ranked[0].score
        return [*heading, charts.relevance_bars(words, part, ranked[0])] if is_telling else []

    heading = "How far each other fact moves the outlook, in points:"
    topics = [*map(words.column_topic, columns), *(Topic("rewards", name) for name in found.rewards)]
    return Speech(
        [*texts[:-1], paragraph(texts[-1], voice.caveat(True, not exact)), *chart(ranked[:charted])],
        [ask.WHEN, ask.what_if(words, found.standing.state, ranked), ask.MORE],
        [
            frames_layer(words, topics),
            layer(f"relevance from {charted}", lambda: chart(ranked[charted:], heading)),
        ],
        [line.key for line in lesson],
    )


def _most_relevant(words: Words, ranked: Sequence[Relevance]) -> str:
    if not ranked or not ranked[0].score:
        return "No single fact of the situation changes the outlook here."
    level = [words.variable(each.column) for each in ranked if each.score == ranked[0].score]
    if len(level) > 1:
        return f"Here {listing(level, most=3)} matter most to the outlook, and equally."
    close = len(ranked) > 1 and ranked[1].score >= CLOSE_SECOND * ranked[0].score
    second = f", closely followed by {words.variable(ranked[1].column)}" if close else ""
    return f"What matters most to the outlook is {level[0]}{second}."


def _swing(words: Words, found: Relevance, exact: bool) -> str:
    best, worst = (words.fact(found.column, position) for position in (found.best, found.worst))
    size = figures.points(
        found.score, 3, f"how far {words.variable(found.column)} alone can move the outlook"
    )
    return f"You are {'' if exact else 'about '}{size} better off with {best} than with {worst}."


def _outlooks(words: Words, found: Relevance, exact: bool) -> str:
    """At each value, where they are few and known exactly."""
    if not (found.outlooks and exact):
        return _swing(words, found, exact)
    scores = figures.scores(*(value for _, value in found.outlooks))
    scores[0] = amount(scores[0], "point")
    facts = (words.fact(found.column, position) for position, _ in found.outlooks)
    parts = (f"{score} with {fact}" for score, fact in zip(scores, facts, strict=True))
    return f"The outlook is {listing(parts)}."


def _variable(words: Words, found: Mattering, asked: Weighed) -> str:
    ranking, label, turn = found.standing.ranking, words.variable(asked.column), ""
    if asked.turn:
        instead = words.instead(asked.turn.choice, ranking.options[0].choice)
        turn = f"With {words.facts(asked.turn.changes)}, my advice would be to {instead}."
    if asked.score is None:
        return paragraph(f"Changing only {label} makes no difference to the outlook here.", turn)
    outlooks = _outlooks(words, asked.score, ranking.exact)
    if asked.score not in found.ranked:
        return paragraph(outlooks, turn)
    ahead = sum(each.score > asked.score.score for each in found.ranked)
    place = f"it ranks {ahead + 1} of {len(found.ranked)}" if ahead else "nothing matters more here"
    no_turn = "Changing it alone would not change my advice." if ranking.exact else ""
    return paragraph(f"Yes, {agreeing(label, 'matter')}: {place}.", outlooks, turn or no_turn)


def _reward(words: Words, found: Mattering, name: str) -> str:
    if found.comparison is None:
        return decides_nothing(words, [Topic("rewards", name)])
    return comparing.part_played(words, found.comparison, name)
