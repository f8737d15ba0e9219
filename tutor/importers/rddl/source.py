"""Finding an RDDL problem, and parsing it with pyRDDLGym."""

import io
import re
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NoReturn

from tutor.errors import DomainError, TutorError, did_you_mean
from tutor.files import read_bytes

_NEEDS_EXTRA = "Importing RDDL needs {}. Install mdp-tutor with its 'rddl' extra."


def locate(domain: str, instance: str) -> tuple[Path, Path]:
    """The two files, each given by its path, or by its name and number in rddlrepository."""
    if Path(domain).is_file() or not re.fullmatch(r"[\w-]+", domain):
        return Path(domain), Path(instance)
    try:
        from rddlrepository import RDDLRepoManager

        repository = RDDLRepoManager()
    except ImportError as error:
        raise TutorError(f"There is no file '{domain}'. " + _NEEDS_EXTRA.format("rddlrepository")) from error
    except (OSError, ValueError) as error:
        raise TutorError(f"Can't open rddlrepository: {error}") from error
    names = sorted(repository.list_problems())
    # "SysAdmin" is short for the first of its competition MDPs.
    pattern = re.compile(rf"{re.escape(domain)}(_MDP_\w+)?", re.IGNORECASE)
    if not (name := next(filter(pattern.fullmatch, names), None)):
        raise TutorError(
            f"There is no file or rddlrepository problem '{domain}'.{did_you_mean(domain, names)}"
        )
    problem = repository.get_problem(name)
    if instance in problem.list_instances():
        return Path(problem.get_domain()), Path(problem.get_instance(instance))
    if not Path(instance).is_file():
        raise TutorError(
            f"{name} has no instance '{instance}'. Give a file, or one of: {', '.join(problem.instances)}."
        )
    return Path(problem.get_domain()), Path(instance)


def parse(domain: Path, instance: Path) -> Any:
    """pyRDDLGym's lifted model of the problem."""
    try:
        from ply.yacc import NullLogger
        from pyRDDLGym.core.compiler.model import RDDLLiftedModel
        from pyRDDLGym.core.parser.parser import RDDLParser
    except ImportError as error:
        raise TutorError(_NEEDS_EXTRA.format("pyRDDLGym")) from error
    # Only comments may hold more than ASCII, so their encoding does not matter.
    lines = [
        (str(path), number, line)
        for path in dict.fromkeys((domain, instance))
        for number, line in enumerate(read_bytes(path).decode("utf-8-sig", "replace").splitlines(), start=1)
    ]

    def refuse(token: Any) -> NoReturn:
        if token is None:
            raise DomainError(str(instance), None, "The RDDL ends too soon: is a '}' missing?")
        file, number, _ = lines[token.lineno - 1]
        found = token.value[0] if token.type == "error" else token.value
        raise DomainError(file, number, f"This is not valid RDDL: {found!r} was not expected here.")

    # Left to itself, pyRDDLGym skips characters that it doesn't know, and counts lines across both files.
    parser = RDDLParser()
    parser.p_error = parser.lexer.t_error = refuse
    parser.lexer.build()
    parser.build(debug=False, write_tables=False, errorlog=NullLogger())
    # The parser insists on a block of non-fluents; a later one replaces this.
    text = "non-fluents none { } " + "\n".join(line for _, _, line in lines)
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            return RDDLLiftedModel(parser.parse(text))
    except TutorError:
        raise
    except Exception as error:  # pyRDDLGym's errors have no common base
        cause = f"its {error} section is missing" if isinstance(error, KeyError) else str(error)
        raise TutorError(f"{domain} with {instance} is not a valid RDDL problem: {cause}") from error
