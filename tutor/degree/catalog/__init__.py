"""An adviser's curriculum spreadsheet → a domain (docs/advising.md)."""

from dataclasses import dataclass
from pathlib import Path

from tutor.degree.catalog.document import RESERVED, document
from tutor.degree.catalog.entries import Options, Report
from tutor.degree.catalog.programme import read_programme
from tutor.degree.catalog.words import about
from tutor.importers.domain_text import Identifiers, domain_text
from tutor.model.domain import Domain
from tutor.model.reader import parse_domain

__all__ = ["Imported", "Options", "import_catalog", "load_catalog"]


@dataclass(frozen=True)
class Imported:
    text: str  # the domain file
    domain: Domain
    report: Report


def import_catalog(path: Path, options: Options | None = None) -> Imported:
    names, report = Identifiers(RESERVED), Report()
    programme = read_programme(Path(path), options or Options(), names, report)
    comment = (
        f"Made by `mdp-tutor import catalog` from {Path(path).name}. {programme.facts.get('credit', '')}"
    )
    text = domain_text(document(programme, about(programme, report), names), comment)
    return Imported(text, parse_domain(text, str(path)), report)


def load_catalog(path: Path) -> Domain:
    """With every default. The main assumptions are in the domain's `about`."""
    return import_catalog(path).domain
