"""The masks that a degree adds, and the slots that take them."""

# Each mask, with the general one that it is a kind of.
WIDER = {
    "COURSE": "ACT",
    "REQ": "GROUP",
    "SUBJ": "GROUP",
    "NOW": "TERM",
    "TERM": "TERM",
    "GRADE": "GRADE",
    "LEVEL": "LEVEL",
    "COLUMN": "COLUMN",
}
ACCEPTS = {
    "action": (("COURSE",), ("REQ",)),
    "variable": ((), ("COURSE",)),
    "topic": ((), ("REQ", "SUBJ")),
    "Fact": ((), ("COURSE", "GRADE")),
    "Where": ((), ("COURSE", "GRADE")),
    "When": (("TERM", "NOW"), ("NUM",)),
    "grade": (("GRADE",), ()),
    "requirement": (("REQ",), ("GROUP",)),
    "subject": (("SUBJ",), ()),
    "area": (("GROUP",), ()),
    "level": (("LEVEL",), ()),
    "column": (("COLUMN",), ()),
    "text": ((), ("COURSE", "REQ", "SUBJ")),
}
