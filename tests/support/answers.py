"""Building answers to the function exercises from the source of their solutions."""

import ast
import itertools
import random

import numpy as np

from drawline.checking.registry import load_exercises
from drawline.paths import SOLUTIONS_DIRECTORY
from helpers import exercises, oc1, perceptron

FUNCTION_EXERCISES = [name for name, exercise in load_exercises().items() if exercise.function]


def read_solution(name):
    return (SOLUTIONS_DIRECTORY / f"{name}.py").read_text(encoding="utf-8")


def define_function(source, **extra_globals):
    """Execute `source` with the lessons' imports and `extra_globals`, and return its last function."""
    namespace = {"np": np, "oc1": oc1, "perceptron": perceptron, "itertools": itertools, "random": random}
    namespace |= extra_globals
    exec(source, namespace)
    return namespace[ast.parse(source).body[-1].name]


def apply_edits(source, edits):
    """Return `source` with each key of `edits`, which must occur in it, replaced by its value."""
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    return source


def check_answer(name, answer):
    """Return the verdict on `answer`. A dict is taken as edits to the shipped solution of exercise `name`."""
    if isinstance(answer, dict):
        answer = define_function(apply_edits(read_solution(name), answer))
    return exercises.check(name, answer)


def parse_reported_arguments(verdict):
    """Return the arguments of the failing call that `verdict` shows, by evaluating its source."""
    call = verdict.message.partition("\n\n")[2].splitlines()[1]
    return [eval(ast.unparse(argument), {"np": np}) for argument in ast.parse(call, mode="eval").body.args]
