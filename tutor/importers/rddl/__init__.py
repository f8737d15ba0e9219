"""A domain file from a discrete RDDL problem (docs/importing.md)."""

from tutor.errors import DomainError, TooLargeError, TutorError
from tutor.importers.domain_text import domain_text
from tutor.importers.rddl.source import locate, parse
from tutor.importers.rddl.translation import translate
from tutor.model.domain import Domain
from tutor.model.reader import parse_domain


def import_rddl(domain: str, instance: str) -> tuple[str, Domain]:
    """The file's text, and the domain that it describes."""
    model = parse(*locate(domain, instance))
    try:
        text = domain_text(translate(model), f"Imported from the RDDL domain {model.domain_name}.")
    except RecursionError as error:
        raise TooLargeError("An expression in the RDDL is over the limit on nesting.") from error
    try:
        return text, parse_domain(text)
    except DomainError as error:
        line = text.splitlines()[(error.line or 1) - 1].strip()
        raise TutorError(
            f"This problem can't be imported. {error.cause} It translates to: {line:.200}"
        ) from error
