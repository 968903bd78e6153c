"""Every exercise, in its own notebook: unattempted, with its bugs, and with its solution."""

import re
from functools import cache

import nbformat
import pytest

from drawline.checking.registry import load_exercises
from drawline.paths import NOTEBOOKS_DIRECTORY, SOLUTIONS_DIRECTORY
from helpers import exercises
from tests.support.answers import read_solution
from tests.support.cells import find_required_cells, run_cell

LESSONS = sorted(NOTEBOOKS_DIRECTORY.glob("*.ipynb"))
parametrize_lessons = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def find_exercise_name(source):
    """Return the name that the cell's `source` passes to `exercises.check`, or None."""
    match = re.search(r'^exercises\.check\(\s*"(\w+)"', source, re.MULTILINE)
    return match and match[1]


def read_cell_solution(source):
    """Return the solution of the exercise that `source` checks, or "" if it checks none."""
    name = find_exercise_name(source)
    return read_solution(name) if name else ""


@cache
def read_code_cells(lesson):
    return [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]


@parametrize_lessons
@pytest.mark.slow
def test_solutions_in_lesson(lesson):
    """Each planted bug fails, and each solution passes and drives its widget."""
    namespace, passed_count, cells = {}, 0, read_code_cells(lesson)
    solved_sources = [cell.source + "\n" + read_cell_solution(cell.source) for cell in cells]
    for index in find_required_cells(lambda source: "exercises." in source, solved_sources):
        cell = cells[index]
        if name := find_exercise_name(cell.source):
            if "raise NotImplementedError" in cell.source:
                buggy_verdict = run_cell(re.sub(r".*raise NotImplementedError.*", "", cell.source), namespace)
                assert buggy_verdict.attempted and not buggy_verdict.passed, name
            verdict = run_cell(cell.source, namespace, read_cell_solution(cell.source))
            assert verdict.passed, f"{name}: {verdict}"
            passed_count += 1
        elif "exercises.attempt" in cell.source:
            assert run_cell(cell.source, namespace).scene["backdrop"]
        else:
            run_cell(cell.source, namespace)
    assert passed_count >= 3


@parametrize_lessons
def test_stored_verdicts_not_attempted(lesson):
    messages = [
        cell.outputs[-1].data["text/plain"]
        for cell in read_code_cells(lesson)
        if find_exercise_name(cell.source)
    ]
    assert messages
    assert all("not attempted yet" in message for message in messages)


def test_exercise_names_match():
    """Each exercise has one check cell, one judge and one solution."""
    checked_names = [
        name
        for lesson in LESSONS
        for cell in read_code_cells(lesson)
        if (name := find_exercise_name(cell.source))
    ]
    solution_names = [path.stem for path in SOLUTIONS_DIRECTORY.glob("*.py")]
    assert sorted(checked_names) == sorted(load_exercises()) == sorted(solution_names)


@pytest.mark.parametrize("name", load_exercises())
def test_hint_and_solution(name):
    hint = exercises.hint(name)
    assert hint.diagnosis == "hint" and f'exercises.solution("{name}")' in hint.message
    assert exercises.solution(name).data == read_solution(name)
