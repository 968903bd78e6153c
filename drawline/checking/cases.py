"""Running a learner's function on many test cases. Every function exercise is judged in this way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from ..words import join_sentences, say
from .dtypes import cast_arrays, make_integral_cases
from .errors import DtypeError, SubmissionTimeoutError, Wrong, convert_to_wrong, format_as_code
from .shrinking import Case, generate_smaller_cases
from .submission import Learner
from .values import DEFAULT_TOLERANCE, convert_to_floats, is_close

Function = Callable[..., Any]
Key = TypeVar("Key")
Mistake = TypeVar("Mistake", bound=Wrong | str)
_MAX_SHRINK_ATTEMPTS = 500
_INTEGER_CASE_COUNT = 50
_DTYPE_REPEAT_COUNT = 12  # a function that fails at random imitates a dtype error at most once in 4**12


@dataclass(frozen=True)
class Cases:
    """The test cases of one exercise, each a tuple of arguments. They are the same at every check.

    Parameters
    ----------
    telling : sequence of tuple
        A few small cases that expose the common mistakes. They run first, and are not shrunk.
    random : callable
        Takes a `numpy.random.Generator` and returns a case. These cases run second.
    axes : sequence of str
        For each argument, one letter for each axis: ("rf", "r") for X and y, with rows and features.
        Shrinking deletes the same items from all axes with the same letter. "#" marks an integer count.
    real : sequence of tuple
        Cases from the lesson's data sets. They run last.
    count : int
        The number of random cases to draw, before `fair` filters them.
    fair : callable
        Takes a case's arguments. Returns whether the exercise covers that case, and rounding error
        cannot change its answer.
    mixed_dtypes : bool
        Some cases are repeated with rounded values and an integer dtype. If False, all the arrays of
        such a case are rounded together.
    integer_probes : sequence of tuple
        For an exercise with no fair integer case: integer arguments on which the function must return
        the same result as on the equal floats.
    """

    telling: Sequence[Case]
    random: Callable[[np.random.Generator], Case]
    axes: Sequence[str]
    real: Sequence[Case] = ()
    count: int = 120
    fair: Callable[..., Any] = lambda *_: True
    mixed_dtypes: bool = True
    integer_probes: Sequence[Case] = ()

    def __iter__(self) -> Iterator[Case]:
        yield from self.telling
        rng = np.random.default_rng(0)
        random_cases = (self.random(rng) for _ in range(self.count))
        yield from (case for case in random_cases if self.fair(*case))
        yield from self.real


def examine(learner: Learner, cases: Cases, judge: Function) -> None:
    """Judge a function that has many correct results, one case at a time.

    Parameters
    ----------
    learner : Learner
        The function under test.
    cases : Cases
        The test cases. Some are repeated with an integer dtype, which only the learner's function sees.
    judge : callable
        Takes a case's arguments, calls `learner`, and raises `Wrong` if the result is incorrect.

    Raises
    ------
    Wrong
        The first failure, on the smallest case that shrinking finds.
    """
    find_failure = partial(_find_failure, learner, judge)

    def check_case(case: Case, dtype: type | None, shrink: bool) -> None:
        if failure := find_failure(dtype, case):
            if shrink:
                failure, case = _shrink_failure(failure, case, cases, learner, partial(find_failure, dtype))
            raise _diagnose_dtype(failure, case, dtype, learner, find_failure)

    passed_cases = []
    for index, case in enumerate(cases):
        check_case(case, None, shrink=index >= len(cases.telling))
        passed_cases.append(case)
    integral_cases = (make_integral_cases(case, cases.mixed_dtypes, cases.fair) for case in passed_cases)
    for case in islice(chain.from_iterable(integral_cases), _INTEGER_CASE_COUNT):
        check_case(case, int, shrink=True)
    for arguments in cases.integer_probes:
        _probe_integers(learner, arguments)


def compare(
    learner: Learner,
    cases: Cases,
    right: Function | Sequence[Function],
    mistakes: Mapping[Mistake, Function],
    within: float = DEFAULT_TOLERANCE,
) -> None:
    """Judge a function by comparing its results with those of a reference implementation.

    Parameters
    ----------
    learner : Learner
        The function under test.
    cases : Cases
        The test cases.
    right : callable or sequence of callable
        The reference implementation. If there are several, each result may match any of them.
    mistakes : mapping of Wrong or str to callable
        Each known mistake, and an implementation that makes it. The implementation may raise
        NotImplementedError for a case in which the mistake does not determine the result.
    within : float
        The relative and absolute tolerance.

    Raises
    ------
    Wrong
        If a result differs. It names a mistake only if `learner` matches that one, and no other, on
        all the cases. Otherwise its diagnosis is "wrong_result" or "wrong_shape".
    """
    references = [right] if callable(right) else right
    implementations = {convert_to_wrong(mistake): function for mistake, function in mistakes.items()}
    try:
        examine(learner, cases, partial(_check_result, learner, references, within))
    except (SubmissionTimeoutError, DtypeError):
        raise
    except Wrong as failure:
        failing_case = learner.last_call.arguments if learner.last_call else ()
        matches = find_matching_functions(learner, cases, implementations, failing_case, within)
        if len(matches) == 1:
            raise Wrong(join_sentences(str(matches[0]), str(failure)), matches[0].diagnosis) from None
        raise


def find_matching_functions(
    learner: Learner,
    cases: Cases,
    candidates: Mapping[Key, Function],
    required_case: Case,
    tolerance: float = DEFAULT_TOLERANCE,
) -> list[Key]:
    """Return the keys of the `candidates` whose results equal those of `learner`.

    They must agree on `required_case`, and on each of `cases` for which `learner` returns finite numbers.
    """
    probe, keys = Learner(learner.function), list(candidates)  # a new Learner keeps `last_call` intact
    for case in required_case, *cases:
        try:
            actual = _compute_finite_result(probe, case)
        except SubmissionTimeoutError:
            return []
        is_required = case is required_case
        if actual is not None or is_required:
            keys = [
                key for key in keys if _matches_result(actual, candidates[key], case, is_required, tolerance)
            ]
        if not keys:
            break
    return keys


def _find_failure(learner: Learner, judge: Function, dtype: type | None, case: Case) -> Wrong | None:
    """Return what `judge` raises for `case` while the learner's arguments are cast to `dtype`, or None."""
    learner.dtype = dtype
    try:
        judge(*case)
    except Wrong as failure:
        return failure
    finally:
        learner.dtype = None
    return None


def _shrink_failure(
    failure: Wrong, case: Case, cases: Cases, learner: Learner, find_failure: Callable[[Case], Wrong | None]
) -> tuple[Wrong, Case]:
    """Greedily replace `case` with a smaller one that also fails. Set `learner.last_call` to its call."""
    call, candidates = learner.last_call, generate_smaller_cases(case, cases.axes)
    for _ in range(_MAX_SHRINK_ATTEMPTS):
        candidate = next((smaller for smaller in candidates if cases.fair(*smaller)), None)
        if candidate is None or isinstance(failure, SubmissionTimeoutError):  # a timeout is slow to repeat
            break
        if candidate_failure := find_failure(candidate):
            failure, case, call = candidate_failure, candidate, learner.last_call
            candidates = generate_smaller_cases(case, cases.axes)
    learner.last_call = call
    return failure, case


def _diagnose_dtype(
    failure: Wrong,
    case: Case,
    dtype: type | None,
    learner: Learner,
    find_failure: Callable[[type | None, Case], Wrong | None],
) -> Wrong:
    """Return a `DtypeError` if `case`, which failed with `dtype`, passes with floats. Else return `failure`.

    Labels and counts are integers in every case, so any failure may be of this kind.
    """
    call, is_timeout = learner.last_call, isinstance(failure, SubmissionTimeoutError)
    if call is None or (is_timeout and dtype is None):  # a second timeout would double the wait
        return failure
    if all(original is cast for original, cast in zip(call.arguments, cast_arrays(call.arguments, float))):
        return failure

    def depends_on_dtype(control_dtype: type | None) -> bool:
        if is_timeout:
            return not find_failure(control_dtype, case)
        return all(
            not find_failure(control_dtype, case) and find_failure(dtype, case)
            for _ in range(_DTYPE_REPEAT_COUNT)
        )

    # The control None leaves labels as integers, for a function that uses them as indices.
    is_dtype_error = any(map(depends_on_dtype, (None, float) if dtype is int else (float,)))
    learner.last_call = call
    return _make_dtype_error(failure) if is_dtype_error else failure


def _make_dtype_error(failure: Wrong) -> DtypeError:
    explanation = say(
        "It works on floats, but not on the same values as integers. An integer array truncates any fraction "
        "that is stored in it, and `np.zeros_like` and `.copy()` keep the integer dtype. "
        "Try `.astype(float)`."
    )
    return DtypeError(join_sentences(explanation, str(failure)), "integer_dtype")


def _probe_integers(learner: Learner, arguments: Case) -> None:
    """Raise `DtypeError` if the result for `arguments` differs from a repeatable result for their floats."""
    reference = Learner(learner.function)
    expected, repeated = (_compute_finite_result(reference, cast_arrays(arguments, float)) for _ in range(2))
    if expected is not None and is_close(repeated, expected):
        judge = partial(_check_result, learner, [lambda *_: expected], DEFAULT_TOLERANCE)
        if failure := _find_failure(learner, judge, None, arguments):
            raise _make_dtype_error(failure)


def _check_result(learner: Learner, references: Sequence[Function], tolerance: float, *case: Any) -> None:
    """Raise `Wrong` unless the result of `learner` for `case` is close to that of one of `references`."""
    result = learner(*case)
    if any(is_close(result, reference(*case), tolerance) for reference in references):
        return
    expected, actual = np.round(references[0](*case), 9), convert_to_floats(result)
    literal = format_as_code(expected.tolist(), 6)
    if actual is not None and actual.shape == expected.shape:
        raise Wrong(say("The result below should be {expected}.", expected=literal), "wrong_result")
    if expected.ndim:
        message = say(
            "The result below should be {expected}: an array of shape {shape}.",
            expected=literal,
            shape=expected.shape,
        )
    else:
        message = say("The result below should be {expected}: a single number.", expected=literal)
    raise Wrong(message, "wrong_shape")


def _compute_finite_result(function: Function, case: Case) -> np.ndarray | None:
    """Return `function(*case)` as a float array, or None if it raises `Wrong` or is not all finite."""
    try:
        with np.errstate(all="ignore"):
            result = convert_to_floats(function(*case))
    except SubmissionTimeoutError:
        raise
    except Wrong:
        return None
    return result if result is not None and np.isfinite(result).all() else None


def _matches_result(
    actual: np.ndarray | None, candidate: Function, case: Case, is_required: bool, tolerance: float
) -> bool:
    """Return whether `candidate` gives `actual` for `case`. It may skip a case unless `is_required`."""
    try:
        expected = _compute_finite_result(candidate, case)
    except NotImplementedError:
        return not is_required
    return actual is expected if actual is None or expected is None else is_close(actual, expected, tolerance)
