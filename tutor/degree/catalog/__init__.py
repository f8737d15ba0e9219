"""An adviser's curriculum spreadsheet → a degree (docs/catalogues.md)."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.degree.catalog.entries import Options, Report
from tutor.degree.catalog.programme import read_programme
from tutor.degree.catalog.sheet import read_sheet
from tutor.degree.compiler import compile_degree
from tutor.degree.curriculum import Curriculum
from tutor.degree.document.writing import degree_text
from tutor.files import read_bytes
from tutor.model.domain import Domain

__all__ = ["Imported", "Options", "import_catalog", "load_catalog"]


@dataclass(frozen=True)
class Imported:
    curriculum: Curriculum
    domain: Domain
    report: Report
    comment: str  # where it came from

    @property
    def text(self) -> str:
        """The degree file."""
        return degree_text(self.curriculum, self.comment)


def import_catalog(path: Path, options: Options | None = None) -> Imported:
    path, options, report = Path(path), options or Options(), Report()
    sheet = read_sheet(path, report, has_grades=path in options.grades)
    curriculum = read_programme(sheet, options, report)
    domain = replace(
        compile_degree(curriculum, str(path)), digest=hashlib.sha256(read_bytes(path)).hexdigest()
    )
    comment = f"Made by `mdp-tutor import catalog` from {path.name}. {sheet.facts.get('credit', '')}"
    return Imported(curriculum, domain, report, comment)


def load_catalog(path: Path) -> Domain:
    """With every default. The main assumptions are in the domain's `about`."""
    return import_catalog(path).domain
