from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import tutor
from tests.curricula import imported
from tutor.language.legacy import Context
from tutor.language.understanding import Listener

HERE = Path(__file__).parent
CATALOG = """\
Code,Title,Credits,Prerequisites
MATH 101,Calculus I,4,
MATH 102,Calculus II,4,MATH 101
CS 101,Introduction to Programming,3,
CS 225,Data Structures,3,CS 101 (B- or better)
CS 374,Algorithms,3,CS 225
PHYS 151,Physics 1,3,
ENGL 104,Writing,3,
BIO 202,Anatomy and Physiology II,3,
CS 440,Artificial Intelligence,3,
PHYS 151L,Physics 1 Lab,1,
,Free elective,9,
"""
# Understanding needs no planner, so each domain is simply told what is recommended.
RECOMMENDED = {
    "advising": ("take_cs374", "take_cs440"),
    "plant": ("increase_steam",),
    "handwashing": ("tell_soap",),
    "machine": ("replace",),
    "electives": ("take_systems",),
    "ring": ("reboot_m2",),
    "farm": ("irrigate",),
    "awkward": ("up",),
    "lake": ("left",),
    "arrays": ("action_0",),
    "catalog": ("take_math101", "take_cs101"),
}


class Listening:
    """A listener in a domain's start state."""

    def __init__(self, domain, recommended):
        self.domain, self.listener = domain, Listener(domain)
        others = ((name,) for name in domain.action_at if name not in recommended)
        self.context = Context(domain.values(domain.start), recommended, listed=(recommended, *others)[:3])

    def hear(self, *lines):
        """The requests of the last line."""
        context = self.context
        for line in lines:
            requests = self.listener.understand(line, context)
            last = requests[-1]
            taken = (last.actions or context.recommended) if last.intent == "act" else context.taken
            context = replace(context, last=last, taken=taken, supposing=last.intent == "what_if")
        return requests


@pytest.fixture(scope="session")
def listening(tmp_path_factory):
    def domain(name):
        if name == "arrays":
            return tutor.from_arrays(np.full((3, 5, 5), 0.2), np.arange(5.0), discount=0.9)
        if name == "catalog":
            return imported(tmp_path_factory.mktemp("catalog"), CATALOG).domain
        if name == "lake":
            pytest.importorskip("gymnasium")
            return tutor.load("gym:FrozenLake-v1")
        files = (folder / f"{name}.yaml" for folder in (HERE, HERE.parents[1] / "examples"))
        return tutor.load(next(filter(Path.exists, files), name))

    return cache(lambda name: Listening(domain(name), RECOMMENDED[name]))


@pytest.fixture(params=RECOMMENDED)
def anywhere(request, listening):
    return listening(request.param)
