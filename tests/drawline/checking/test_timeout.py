"""A timeout reports the function's activity, and depends on CPU time rather than on the wall clock."""

import builtins
import getpass
import itertools
import queue
import sys
import time
from time import sleep as pause

import pytest
from jupyter_client.manager import start_new_kernel

from drawline.checking import Activity, budget
from drawline.paths import ROOT
from helpers import exercises, oc1
from tests.support.answers import check_answer, define_function, read_solution

SAMPLES_PER_SECOND = round(1 / budget.SAMPLE_SECONDS)
KERNEL_TIMEOUT_SECONDS = 180  # only a failure waits this long


def simulate_call(phases, monkeypatch, slowdown=1):
    """Charge `phases` to a `Budget`. Return (activity, seconds) at the timeout, or None if there is none.

    A phase is (activity, seconds, CPU share, whether the instruction changes between samples).
    """
    monkeypatch.setattr(budget, "measure_slowdown", lambda: slowdown)
    call_budget, indices = budget.Budget(), itertools.count(1)
    for activity, seconds, cpu_share, is_advancing in phases:
        for index in itertools.islice(indices, seconds * SAMPLES_PER_SECOND):
            sample = budget.Sample(activity, cpu_share * budget.SAMPLE_SECONDS, index if is_advancing else 0)
            if exceeded_activity := call_budget.record_sample(sample):
                return exceeded_activity, round(index * budget.SAMPLE_SECONDS)
    return None


@pytest.mark.parametrize(
    ("phases", "expected"),
    [
        ([(Activity.LOOP, 999, 1, True)], (Activity.LOOP, 3)),
        ([(Activity.LOOP, 999, 0.1, False)], (Activity.LOOP, 30)),  # a tight loop on a busy host
        ([(Activity.LOOP, 100, 0.01, True)], None),  # one second of work on a very busy host
        ([(Activity.IMPORT, 100, 1, True), (Activity.LOOP, 2, 1, True)], None),
        ([(Activity.IMPORT, 999, 0, False)], (Activity.IMPORT, 120)),
        ([(Activity.SLEEP, 999, 0.001, True)], (Activity.SLEEP, 3)),
        ([(Activity.SLEEP, 1, 0, False), (Activity.LOOP, 999, 1, True)], (Activity.LOOP, 4)),
        ([(Activity.LOOP, 2, 1, True), (Activity.LOOP, 999, 0, False)], (Activity.BLOCKED, 5)),
        ([(Activity.LOOP, 999, 0, True)], (Activity.BLOCKED, 120)),
    ],
)
def test_budget_per_activity(phases, expected, monkeypatch):
    assert simulate_call(phases, monkeypatch) == expected


def test_cpu_timeout_scales_with_slowdown(monkeypatch):
    assert simulate_call([(Activity.LOOP, 999, 1, True)], monkeypatch, slowdown=5) == (Activity.LOOP, 15)


@pytest.mark.parametrize(("loop_seconds", "expected"), [(0.001, 1), (0.2, 4)])
def test_measure_slowdown(loop_seconds, expected, monkeypatch):
    clock = type("Clock", (), {"thread_time": iter([7, 7 + loop_seconds]).__next__})
    monkeypatch.setattr(budget, "time", clock)
    assert budget.measure_slowdown.__wrapped__() == pytest.approx(expected)


def sleep_once(*_):
    time.sleep(3600)


def sleep_in_loop(*_):
    while True:
        pause(0.01)


def wait_for_queue(*_):
    queue.Queue().get()


def read_input(*_):
    return int(input("How many? "))


def read_password(*_):
    return getpass.getpass()


def retry_input(*_):
    while True:
        try:
            return float(input())
        except:  # noqa: E722
            continue


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "answer", "diagnosis", "source_line"),
    [
        ("classify", sleep_once, "timeout_sleep", "time.sleep(3600)"),
        ("pla", sleep_in_loop, "timeout_sleep", "pause(0.01)"),
        ("pla_bugs", wait_for_queue, "timeout_blocked", "queue.Queue().get()"),
        ("pla", read_input, "timeout_input", 'return int(input("How many? "))'),
        ("gini", read_password, "timeout_input", "return getpass.getpass()"),
        ("scale", retry_input, "timeout_input", "return float(input())"),
    ],
)
def test_timeout_diagnosis_and_line(name, answer, diagnosis, source_line):
    prompt_functions = builtins.input, getpass.getpass
    verdict = exercises.check(name, answer)
    explanation = verdict.message.partition("\n\n")[0]
    assert verdict.diagnosis == diagnosis and f"`{source_line}`" in explanation
    assert "`max_passes`" not in explanation  # lesson 1 adds that advice only to "timeout_loop"
    assert (builtins.input, getpass.getpass) == prompt_functions


def test_early_stopping_check_keeps_diagnosis():
    pla = define_function(read_solution("pla"))
    verdict = exercises.check("pla", lambda X, y, limit: input() if limit > 1000 else pla(X, y, limit))
    assert verdict.diagnosis == "timeout_input"


def test_pla_may_allocate_memory_for_every_pass():
    assert check_answer("pla", {"    for _ in": "    np.empty(max_passes)\n    for _ in"}).passed


@pytest.fixture
def importing_answer_factory(tmp_path, monkeypatch):
    """Return a function that makes a correct answer to `twoing` that imports `module_source`."""

    def answer(left, right):
        import slow_module  # noqa: F401

        return oc1.twoing(left, right)

    def make_answer(module_source):
        (tmp_path / "slow_module.py").write_text(module_source, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        return answer

    yield make_answer
    sys.modules.pop("slow_module", None)


@pytest.mark.slow
def test_import_time_is_not_charged(importing_answer_factory):
    cpu_seconds = 1.2 * budget.TIMEOUT_SECONDS * budget.measure_slowdown()
    source = f"import time\nend = time.thread_time() + {cpu_seconds}\nwhile time.thread_time() < end: pass"
    assert exercises.check("twoing", importing_answer_factory(source)).passed


def test_import_timeout(importing_answer_factory, monkeypatch):
    def expire_on_import(_, sample):
        return (
            sample.activity if sample.activity is Activity.IMPORT and sys.modules.get("slow_module") else None
        )

    monkeypatch.setattr(budget.Budget, "record_sample", expire_on_import)
    verdict = exercises.check("twoing", importing_answer_factory("while True: pass"))
    assert verdict.diagnosis == "timeout_import" and "`import slow_module" in verdict.message


@pytest.mark.slow
def test_stdin_request_only_from_debugger():
    manager, client = start_new_kernel(startup_timeout=KERNEL_TIMEOUT_SECONDS, cwd=str(ROOT))

    def run_cell(code, reply):
        prompts, outputs = [], []
        client.execute_interactive(
            code,
            allow_stdin=True,
            timeout=KERNEL_TIMEOUT_SECONDS,
            stdin_hook=lambda request: (prompts.append(request["content"]["prompt"]), client.input(reply)),
            output_hook=lambda message: outputs.append(message["content"].get("text", "")),
        )
        return prompts, "".join(outputs)

    try:
        run_cell("from helpers import exercises, oc1", "")
        prompts, text = run_cell(
            "def f(a, b):\n    return input('n?')\n"
            "verdict = exercises.check('gini', f)\nprint(verdict.diagnosis, verdict)",
            "1",
        )
        assert prompts == [] and "timeout_input" in text and "line 2, `return input('n?')`" in text
        assert run_cell("print(input('name?'))", "Ada") == (["name?"], "Ada\n")
        code = (
            "import pdb\npauses = [1]\n"
            "def g(a, b):\n    if pauses and pauses.pop(): pdb.set_trace()\n    return oc1.gini(a, b)\n"
            "print(exercises.check('gini', g).diagnosis)"
        )
        prompts, text = run_cell(code, "continue")
        assert len(prompts) == 1 and "correct" in text
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
