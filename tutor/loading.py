"""From whatever DOMAIN may be to a domain."""

from pathlib import Path
from typing import TYPE_CHECKING

from tutor.bundled import BUNDLED, bundled_names
from tutor.errors import TutorError, did_you_mean

if TYPE_CHECKING:
    from tutor.model.document import Node
    from tutor.model.domain import Domain


def load(reference: str | Path) -> "Domain":
    """A bundled name, a domain file, a curriculum spreadsheet, or `gym:` and an environment's name."""
    if isinstance(reference, str) and reference.startswith("gym:"):
        from tutor.importers.gym import load_gym

        return load_gym(reference.removeprefix("gym:"))
    path = BUNDLED / f"{reference}.yaml" if reference in bundled_names() else Path(reference)
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls"):
        from tutor.degree.catalog import load_catalog

        return load_catalog(path)
    if str(reference).isidentifier() and not path.is_file():
        hint = did_you_mean(str(reference), bundled_names())
        raise TutorError(f"There is no bundled domain or file called '{reference}'.{hint}")
    from tutor.files import read_bytes
    from tutor.model.reader import parse_domain

    return parse_domain(read_bytes(path), str(path), _read)


def _read(root: "Node", raw: bytes) -> "Domain":
    """A file with `courses` and no `variables` is a degree. Any other may describe its courses too."""
    from tutor.model.reader import read_model

    top = dict(root.items())
    if "courses" in top and "variables" not in top:
        from tutor.degree.document.reading import read_degree

        return read_degree(root)
    domain = read_model(root, raw)
    if "curriculum" in top and not top["curriculum"].is_empty:
        from tutor.degree.reader import with_curriculum

        return with_curriculum(domain, top["curriculum"])
    return domain
