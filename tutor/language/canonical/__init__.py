"""Each request's canonical sentence: plain English that is read back as exactly that request, by rule."""

from tutor.language.canonical.grammar import grammar_of
from tutor.language.request import Request
from tutor.model.domain import Domain


def canonical(request: Request, domain: Domain) -> str:
    return grammar_of(domain).sentence(request)


def read_canonical(text: str, domain: Domain) -> Request | None:
    """None unless the whole text is a canonical sentence. Case and punctuation hardly matter."""
    return grammar_of(domain).read(text)
