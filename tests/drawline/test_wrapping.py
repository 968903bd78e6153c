"""Truncation of axis and legend labels, and wrapping of titles."""

import numpy as np
import pytest

from drawline.wrapping import measure_width, truncate_text, wrap_text


@pytest.mark.parametrize(
    ("text", "max_width", "expected"),
    [
        ("density", 7, "density"),
        ("density", 6.9, "densi…"),
        ("含糖率", 6, "含糖率"),
        ("含糖率", 5, "含糖…"),
        ("含糖率", 4, "含…"),
        ("a\nbcdef", 4, "a\nbc…"),
    ],
)
def test_truncate_text(text, max_width, expected):
    assert truncate_text(text, max_width) == expected


@pytest.mark.parametrize("punctuation", "，。、；：？！）”」")
def test_no_line_starts_with_closing_punctuation(punctuation):
    assert wrap_text(f"一二三四{punctuation}五六", 8) == ["一二三", f"四{punctuation}五六"]


@pytest.mark.parametrize("seed", range(20))
def test_wrap_fits_width_and_preserves_text(seed):
    rng = np.random.default_rng(seed)
    text = "".join(rng.choice(["感知机", "，", "word ", "x" * 30, " ", "（w）", "。"], 40))
    max_width = rng.integers(12, 60)
    lines = wrap_text(text, max_width)
    assert max(map(measure_width, lines)) <= max_width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_no_break_before_chinese_punctuation():
    assert wrap_text("一二三四，五六", 8) == ["一二三", "四，五六"]
