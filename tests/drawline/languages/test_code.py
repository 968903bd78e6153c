"""Translation of the comments and string literals in Python source."""

from types import SimpleNamespace

from drawline.languages.code import translate_code

SOURCE = '''\
# Two lines
# of comment
def f(η):
    """A docstring."""
    scores = {"pocket": η}  # by name
    return f"η {η}: it gets {scores['pocket']:.0%}", exercises.check("pocket", 0)
'''
TRANSLATIONS = {
    "Two lines of comment": "注释",
    "A docstring.": "说明。",
    "pocket": "口袋",
    "by name": "按名字",
    "η {η}: it gets {scores['pocket']:.0%}": "得到\"{scores['pocket']:.0%}\"，η {η}",
}


def test_translates_strings_except_exercise_names():
    namespace = {"exercises": SimpleNamespace(check=lambda name, answer: name)}
    exec(translate_code(SOURCE, TRANSLATIONS.__getitem__), namespace)
    assert namespace["f"](0.5) == ('得到"50%"，η 0.5', "pocket")


def test_translates_comments_and_docstrings():
    actual = translate_code(SOURCE, TRANSLATIONS.__getitem__)
    assert actual.startswith("# 注释\ndef")
    assert '"""说明。"""' in actual
    assert "# 按名字" in actual


def test_identity_translator_preserves_source():
    assert translate_code(SOURCE, str) == SOURCE
