"""Font fallback: figures show feature and class names literally, with or without a Chinese font."""

import re

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, get_data_path

from drawline import languages
from drawline.cli.commands import main
from drawline.figures import fonts
from helpers import data, plots

pytestmark = pytest.mark.filterwarnings("error")


def clear_font_caches():
    for cached_function in (
        fonts._has_glyph,
        fonts._find_fallback_family,
        fonts._load_installed_families,
        fonts._rank_families,
        fonts._print_missing_font_note,
    ):
        cached_function.cache_clear()


@pytest.fixture
def system_fonts(monkeypatch):
    """A list of font paths that replaces the system's fonts. Matplotlib's bundled fonts remain."""
    font_paths, manager = [], font_manager.fontManager
    bundled_fonts = [font for font in manager.ttflist if font.fname.startswith(get_data_path())]
    monkeypatch.setattr(manager, "ttflist", bundled_fonts)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: font_paths)
    clear_font_caches()
    yield font_paths
    clear_font_caches()


def write_font(characters, path):
    """Write a TrueType font of the family `path.stem` with glyphs for `characters`. Return its path."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((0, 500)), pen.lineTo((500, 0)), pen.closePath()
    font, glyph = FontBuilder(1000), pen.glyph()
    font.setupGlyphOrder([".notdef", "mark"])
    font.setupCharacterMap({ord(character): "mark" for character in characters})
    font.setupGlyf({".notdef": glyph, "mark": glyph})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "mark": (1000, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable(
        {"familyName": path.stem, "styleName": "Regular", "psName": path.stem.replace(" ", "")}
    )
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return str(path)


def render_names(feature_names, labels=("a", "b")):
    """Plot data with these names and labels. Return the SVG, and the set of fonts that its glyphs use."""
    picture = plots.lines(data.Dataset(np.eye(2), np.array(labels), feature_names), title=feature_names[0])
    picture.render_bytes("png", None)  # so that a warning from this backend also fails the test
    svg = picture.render_bytes("svg", None).decode()
    return svg, set(re.findall(r'href="#([A-Z][A-Za-z]+)-', svg))


def test_fallback_to_any_installed_font(system_fonts, tmp_path, capsys):
    system_fonts += [write_font("密度", tmp_path / "Brush.ttf"), write_font("是否", tmp_path / "Quill.ttf")]
    assert render_names(["密度 (g)", "x"], ["是", "否"])[1] == {"DejaVuSans", "Brush", "Quill"}
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("simplified", "traditional", "others"),
    [
        ("Microsoft YaHei", "Microsoft JhengHei", ["Microsoft JhengHei UI", "MS Gothic", "SimHei", "SimSun"]),
        ("PingFang SC", "PingFang TC", ["PingFang HK", "Heiti SC", "Heiti TC", "Hiragino Sans"]),
        ("Hiragino Sans GB", "Heiti TC", ["Hiragino Sans", "Heiti SC", "Arial Unicode MS"]),
        ("Heiti SC", "Hiragino Sans CNS", ["Hiragino Sans", "Apple SD Gothic Neo"]),
        ("Noto Sans CJK SC", "Noto Sans CJK TC", ["Noto Sans CJK HK", "Noto Sans CJK JP"]),
    ],
)
def test_font_follows_current_language(system_fonts, tmp_path, simplified, traditional, others):
    system_fonts += [
        write_font("骨", tmp_path / f"{name}.ttf") for name in [*others, traditional, simplified]
    ]
    for language, expected in ("zh-Hans", simplified), ("zh-Hant", traditional), ("en", simplified):
        with languages.use_language(language):
            assert render_names(["骨", "x"])[1] == {"DejaVuSans", expected.replace(" ", "")}


def test_fallback_font_is_chosen_per_character(system_fonts, tmp_path):
    system_fonts += [
        write_font("骨", tmp_path / "Microsoft YaHei.ttf"),
        write_font("鱻骨", tmp_path / "Brush.ttf"),
    ]
    assert render_names(["鱻骨", "x"])[1] == {"DejaVuSans", "Brush", "MicrosoftYaHei"}


def test_missing_font_note_is_printed_once(system_fonts, capsys):
    render_names(["密度", "含糖率"], ["是", "否"])
    render_names(["色泽", "根蒂"])
    stdout, stderr = capsys.readouterr()
    assert (len(stdout.splitlines()), stderr) == (1, "") and "Install a font" in stdout


def test_default_glyphs_skip_font_search(system_fonts):
    assert render_names(["x₁ − η", "Länge"])[1] == {"DejaVuSans"}
    assert fonts._load_installed_families.cache_info().misses == 0


@pytest.mark.parametrize("name", ["$x_$", "$x$", "_hidden", r"\alpha", "a\tb"])
def test_markup_is_literal(name, capsys):
    svg, _ = render_names([name, "y"], [name, "other"])
    assert svg.count(f"<!-- {name} -->") >= 2 and "Oblique" not in svg  # the axis, and the legend
    assert capsys.readouterr() == ("", "")


def test_chinese_edition_requires_font(system_fonts, tmp_path):
    with pytest.raises(SystemExit, match="fonts-noto-cjk"):
        main(["lab", str(tmp_path / "workspace"), "--lang", "zh-Hans"])
    assert not (tmp_path / "workspace").exists()
