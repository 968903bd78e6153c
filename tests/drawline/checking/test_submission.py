"""Any submission gets a verdict, and none can hang or end the kernel."""

import io
import pdb
import re
import sys
import threading

import numpy as np
import pytest

from drawline.checking import budget, timeout
from drawline.checking.errors import UNSPECIFIED_DIAGNOSIS
from drawline.checking.registry import load_exercises
from helpers import exercises, oc1


@pytest.fixture
def short_cpu_timeout(monkeypatch):
    """Shorten the CPU timeout, for functions that never return and so exceed any limit."""
    monkeypatch.setattr(budget, "TIMEOUT_SECONDS", 0.3)


def test_placeholder_not_attempted():
    def do_nothing(X, y, max_passes):
        """A docstring."""
        ...

    def raise_not_implemented(X, y, max_passes):
        raise NotImplementedError

    for placeholder in ..., None, do_nothing, raise_not_implemented, lambda *_: ...:
        verdict = exercises.check("pla", placeholder)
        assert not verdict.passed and not verdict.attempted and verdict.diagnosis == "not_attempted"


def test_missing_return():
    def omit_return(X, y, max_passes):
        np.zeros(3)

    assert exercises.check("pla", omit_return).diagnosis == "missing_return"


def test_exception_reports_line_and_call():
    def stack_mismatched_shapes(X, y, max_passes):
        w = np.zeros(7)
        return np.vstack([w, X])

    verdict = exercises.check("pla", stack_mismatched_shapes)
    assert verdict.diagnosis == "exception_raised" and "ValueError" in verdict.message
    assert (
        f" {stack_mismatched_shapes.__code__.co_firstlineno + 2}, `return np.vstack([w, X])`"
        in verdict.message
    )
    assert "stack_mismatched_shapes(np.array([[2.0, 1.0]]), np.array([1]), 500)" in verdict.message


def negate_weights(X, w):
    w *= -1
    return w


@pytest.mark.parametrize(
    ("answer", "parameter"), [(negate_weights, "`w`"), (lambda *args: negate_weights(*args), "`#2`")]
)
def test_modified_argument_is_named(answer, parameter):
    verdict = exercises.check("classify", answer)
    assert verdict.diagnosis == "argument_modified" and parameter in verdict.message


looping_threads = set()


def loop_forever(*_):
    while True:
        looping_threads.add(threading.current_thread())


def loop_with_bare_except(*_):
    while True:
        try:  # noqa: SIM105
            loop_forever()
        except:  # noqa: E722
            pass


def print_forever(*_):
    while True:
        looping_threads.add(threading.current_thread())
        print("again")


def is_stopped(thread):
    """Return whether `thread` has ended, or is parked in `Event.wait`."""
    frame = sys._current_frames().get(thread.ident)
    return frame is None or frame.f_code is threading.Condition.wait.__code__


@pytest.mark.parametrize("answer", [loop_forever, loop_with_bare_except, print_forever])
@pytest.mark.slow
def test_infinite_loop_is_stopped(answer, short_cpu_timeout, capsys):
    looping_threads.clear()
    verdict = exercises.check("classify", answer)
    assert verdict.diagnosis == "timeout_loop" and re.search(r"line \d+, `.+`", verdict.message)
    assert verdict.message.count("\n") < 40
    (thread,) = looping_threads
    for _ in range(1800):  # only a failure takes all of these
        if not is_stopped(thread):
            thread.join(0.1)
    assert is_stopped(thread)
    print("stdout is restored")
    assert capsys.readouterr().out == "stdout is restored\n"


@pytest.mark.slow
def test_debugger_suspends_timeout(monkeypatch, capsys):
    resume, is_in_debugger = threading.Event(), timeout.is_in_debugger
    sample_count = round(1.5 * budget.WAIT_TIMEOUT_SECONDS / budget.SAMPLE_SECONDS)
    samples = []

    def count_sample(frame):
        samples.append(is_in_debugger(frame))
        if sum(samples) == sample_count:  # outside a debugger, a wait of this length times out
            resume.set()
        return samples[-1]

    class BlockingStdin(io.StringIO):
        def readline(self):
            resume.wait(180)  # only a failure waits this long
            return "continue\n"

    monkeypatch.setattr(timeout, "is_in_debugger", count_sample)
    pending_inputs = [BlockingStdin()]

    def enter_debugger_once(left, right):
        if pending_inputs:
            pdb.Pdb(stdin=pending_inputs.pop(), stdout=sys.stdout, nosigint=True, readrc=False).set_trace()
        return oc1.twoing(left, right)

    assert exercises.check("twoing", enter_debugger_once).passed
    assert resume.is_set()
    assert "(Pdb)" in capsys.readouterr().out


def test_system_exit_is_caught():
    def raise_system_exit(*_):
        raise SystemExit

    verdict = exercises.check("pla", raise_system_exit)
    assert verdict.diagnosis == "exception_raised" and "SystemExit" in verdict.message


def test_output_is_captured_and_escaped():
    def print_markup(X, w):
        print("<b>$x_$</b>")
        return 5

    verdict = exercises.check("classify", print_markup)
    assert "<b>$x_$</b>" in verdict.message
    assert "&lt;b&gt;$x_$" in verdict._repr_html_()


@pytest.mark.parametrize("name", load_exercises())
@pytest.mark.slow
def test_rejects_invalid_values(name):
    invalid_values = [
        "<b>",
        -7.5,
        [],
        [[1, 2], [3]],
        {"a": 1},
        np.nan,
        np.full((2, 3), np.nan),
        (1, 2),
        np.zeros((0, 3)),
    ]
    for answer in invalid_values + [lambda *_, value=value: value for value in invalid_values]:
        verdict = exercises.check(name, answer)
        assert verdict.message.startswith("✗") and verdict.diagnosis != UNSPECIFIED_DIAGNOSIS, answer


def test_attempt_result_or_verdict(capsys):
    assert exercises.attempt(lambda x: print("at", x) or 2 * x, lambda f: f(4) + f(1)) == 10
    assert capsys.readouterr().out == "at 4\nat 1\n"
    assert exercises.attempt(lambda x: ..., lambda f: f(4)).diagnosis == "not_attempted"
    assert exercises.attempt(lambda x: "a", lambda f: float(f(4))).diagnosis == "result_not_displayable"


def test_attempt_timeout(short_cpu_timeout):
    assert exercises.attempt(loop_forever, lambda f: f(4)).diagnosis == "timeout_loop"


def test_unknown_exercise_raises():
    with pytest.raises(ValueError, match="'PLA'.*pla_bugs"):
        exercises.check("PLA", loop_forever)
