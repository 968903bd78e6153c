"""Judging an answer that is a number, a list of numbers or a word."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import languages
from ..words import answer_word, join_items, say
from .errors import NotAttempted, Wrong, convert_to_wrong, format_as_code

DEFAULT_TOLERANCE = 1e-5
_MISTAKE_TOLERANCE = 0.005  # recognises a mistaken value that was rounded to two decimals
# `translate_answer` maps other languages' negations to "not". "t" is the last token of "isn't".
_NEGATIONS = {answer_word("not"), "no", "never", "t", "except", "but", "without"}


def convert_to_floats(answer: Any) -> np.ndarray | None:
    """Return `answer` as a float array, or None if it cannot be converted."""
    try:
        return np.array(answer, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None


def is_close(answer: Any, expected: Any, tolerance: float = DEFAULT_TOLERANCE) -> bool:
    """Return whether `answer` equals `expected` in shape, and within a relative and absolute `tolerance`."""
    array = convert_to_floats(answer)
    if array is None or array.shape != np.shape(expected):
        return False
    return bool((np.abs(array - expected) <= tolerance * (1 + np.abs(expected))).all())


def require_finite_array(answer: Any, shape: tuple[int, ...], description: str) -> np.ndarray:
    """Return `answer` as a finite float array of `shape`, or raise a `Wrong` that asks for `description`."""
    if isinstance(answer, list | tuple) and answer and all(part is ... for part in answer):
        raise NotAttempted
    array = convert_to_floats(answer)
    if array is not None and shape and array.shape == (*shape, 1):  # accept a column vector as a flat list
        array = array[:, 0]
    if array is None or array.shape != shape or not np.isfinite(array).all():
        raise Wrong(
            say(
                "The answer should be {expected}, but is {answer}.",
                expected=description,
                answer=format_as_code(answer),
            ),
            "invalid_format",
        )
    return array


def value(
    answer: Any, right: Any, mistakes: Sequence[tuple[Any, Wrong | str]], otherwise: Wrong | str
) -> None:
    """Judge an answer that is a number or a list of numbers. Raise `Wrong` if it is incorrect.

    Parameters
    ----------
    answer : object
        The learner's answer.
    right : float or array-like of shape (n,)
        The expected value.
    mistakes : sequence of (value, Wrong or str)
        The value to which each known mistake leads, and the failure to report for it.
    otherwise : Wrong or str
        The failure for any other value. A plain message gets the diagnosis "wrong_value".
    """
    failures = [(wrong_value, convert_to_wrong(mistake)) for wrong_value, mistake in mistakes]
    description = say("a list of {n} numbers", n=len(right)) if np.ndim(right) else say("a number")
    actual = require_finite_array(answer, np.shape(right), description)
    if is_close(actual, right):
        return
    for wrong_value, failure in failures:
        if is_close(actual, wrong_value, _MISTAKE_TOLERANCE):
            raise failure
    raise convert_to_wrong(otherwise, "wrong_value")


def translate_answer(answer: Any) -> str:
    """Return `answer` in lower case, with every language's answer words replaced by the English ones."""
    text = str(answer).lower()
    if text.isascii():
        return text
    translations = {
        phrase.lower(): english
        for language in languages.NAMES
        for english, phrases in languages.get_translations("answer", language).items()
        for phrase in phrases.split("|")
    }
    # The longest phrases come first, so that a prefix of one cannot match in its place.
    pattern = "|".join(map(re.escape, sorted(translations, key=len, reverse=True)))
    return re.sub(pattern, lambda match: f" {translations[match[0]]} ", text).strip() if pattern else text


def choice(
    answer: Any, right: str, mistakes: Mapping[str, Wrong | str], contrary: Sequence[str] = ()
) -> None:
    """Judge a phrase, in any language, that should name one of a few options. Raise `Wrong` if incorrect.

    A phrase that names no option or several, or has a negation before the option, is an "unclear_choice".

    Parameters
    ----------
    answer : object
        The learner's phrase.
    right : str
        The correct option, marked with `answer_word`.
    mistakes : mapping of str to Wrong or str
        Each incorrect option, and the failure to report for it.
    contrary : sequence of str
        Words that make the phrase unclear wherever they occur in it, such as "unchanged".
    """
    failures = {option: convert_to_wrong(mistake) for option, mistake in mistakes.items()}
    tokens = re.findall(r"[^\W\d]+", translate_answer(answer), re.ASCII)
    options = sorted([right, *mistakes])
    token_indices = {
        option: index
        for index, token in enumerate(tokens)
        for option in options
        if len(token) > 3 and option.startswith(token.removesuffix("s"))  # accepts "train" and "tests"
    }
    if (
        len(token_indices) != 1
        or _NEGATIONS & set(tokens[: max(token_indices.values())])
        or set(contrary) & set(tokens)
    ):
        labels = [languages.translate(option, "answer").split("|")[0] for option in options]
        raise Wrong(
            say("Answer with one of {options}.", options=join_items(map(repr, labels))), "unclear_choice"
        )
    if right not in token_indices:
        raise failures[token_indices.popitem()[0]]
