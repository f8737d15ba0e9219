import re

import numpy as np

from tutor.language.understanding import training
from tutor.language.understanding.classifier import WEIGHTS
from tutor.language.understanding.phrasings import Example, read_phrasings


def test_the_weights_are_not_stale():
    with np.load(WEIGHTS) as stored:
        assert stored["digest"] == training.digest(), "run: python -m tutor.language.understanding.training"


def test_phrasings_are_well_formed():
    sections = read_phrasings()
    for line in (line for lines in sections.values() for line in lines):
        assert (line.count("("), line.count("[")) == (line.count(")"), line.count("]")), line
        assert set(re.findall(r"\{\w+\}", line)) <= sections.keys(), line


def test_training_learns_what_tells_labels_apart():
    taught = [Example("why", ["why", "ACT"], ""), Example("why_not", ["why", "not", "ACT"], "")] * 300
    model = training.train(taught)
    assert model.chances(["so", "why", "not", "COURSE"])[0][0] == "why_not"
    assert model.chances(["so", "why", "COURSE"])[0][0] == "why"
    assert model.fluency(["why", "not", "ACT"]) > model.fluency(["not", "ACT", "why"])
