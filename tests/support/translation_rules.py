"""Check that a translation preserves the formulas, code, links, fields and numbers of its English source."""

import re
from collections import Counter

from drawline.languages.code import FORMAT_FIELD

_FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
_TEXT_IN_FORMULA = re.compile(r"\\text\{[^{}]*\}")
_QUOTED_ANSWER = re.compile(r'`"\w+"`')  # such as `"training"`, which may be translated
_INVARIANT_PATTERNS = {
    "code": re.compile(r"`[^`\n]+`"),
    "links": re.compile(r"\]\([^)]*\)|</?(?:details|summary|a)\b[^>]*>"),
    "fields": FORMAT_FIELD,
    "numbers": re.compile(r"\d+(?:[.,]\d+)*"),
    "headings and table cells": re.compile(r"^#+ |\|", re.MULTILINE),
}


def _count_invariants(text: str) -> dict[str, Counter[str]]:
    """Count the substrings of `text` that a translation must preserve, by category."""
    counts = {"formulas": Counter(_TEXT_IN_FORMULA.sub("", formula) for formula in _FORMULA.findall(text))}
    text = _QUOTED_ANSWER.sub(" ", _FORMULA.sub(" ", text))
    for category, pattern in _INVARIANT_PATTERNS.items():
        counts[category] = Counter(pattern.findall(text))
        text = pattern.sub(" ", text)
    return counts


def find_differences(english: str, translation: str) -> list[str]:
    """Return a message for each category in which `translation` lost or gained a substring of `english`."""
    expected, actual = _count_invariants(english), _count_invariants(translation)
    return [
        f"{category}: lost {list(counts - actual[category])}, gained {list(actual[category] - counts)}"
        for category, counts in expected.items()
        if counts != actual[category]
    ]
