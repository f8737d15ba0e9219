"""Course codes, however they are spelt."""

import re
from functools import lru_cache


@lru_cache(maxsize=16384)
def code_key(code: str) -> str:
    """What `cs225`, `CS 225` and `CS-0225` have in common."""
    return re.sub(r"(?<!\d)0+(?=\d)|[\W_]", "", code.casefold())


@lru_cache(maxsize=16384)
def code_keys(code: str) -> tuple[str, ...]:
    """Its own key, then those of a cross-listing: `BIO 310 / CHEM 310`, `BIO/CHEM 310`, `BIO 310/510`."""
    keys, subject = [code_key(code)], ""
    parts = [part.strip() for part in re.split(r"[/,;|()]|\sor\s", code, flags=re.I)]
    for at, part in enumerate(parts):
        subject = re.split(r"\d", part)[0] or subject
        if part and subject and (number := re.search(r"\d[^/]*", "/".join(parts[at:]))):
            keys.append(code_key(subject + number[0]))
    return tuple(dict.fromkeys(keys))


def code_matches(pattern: str, code: str) -> bool:
    """Whether a code fits a pattern such as `CS 4xx` or `HIST *`. A pattern with no wildcard fits nothing."""
    found = re.fullmatch(r"(.*?)(?:(?<=[\d\s])(x+)|\*+)", pattern.strip().casefold())
    if not found or not code:
        return False
    start = code_key(found[1])
    rest = rf"\d{{{len(found[2])}}}\D*" if found[2] else r"\d.*" if start.isalpha() else ".*"
    return any(re.fullmatch(re.escape(start) + rest, key) for key in code_keys(code))
