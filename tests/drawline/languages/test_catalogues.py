"""The catalogues are complete, up to date and consistent with the English source."""

import ast
import re

import pytest
from markdown_it import MarkdownIt

from drawline import languages, paths
from drawline.languages import catalogues, code, extraction
from tests.support.translation_rules import find_differences

CHINESE = ["zh-Hans", "zh-Hant"]


@pytest.fixture(scope="module")
def messages():
    """The English messages, by domain."""
    return extraction.extract_messages()


@pytest.mark.parametrize("language", CHINESE)
def test_translations_complete_and_consistent(messages, language):
    errors = []
    for domain, keys in messages.items():
        catalogue = languages.load_catalogue(language, domain)
        for context, english in keys:
            if (context, english) not in catalogue:
                errors.append((domain, english, "no translation"))
            elif context != "answer":
                differences = find_differences(english, catalogue[context, english])
                errors += [(domain, english, difference) for difference in differences]
    assert errors == []
    assert sum(map(len, messages.values())) > 1500


def test_every_context_extracted(messages):
    contexts = {context for context, _ in messages[languages.PROGRAM_DOMAIN]}
    assert contexts == {None, "answer", "browser", "control", "solution"}


def test_generated_files_up_to_date():
    """If this fails, run: python -m drawline.languages.catalogues"""
    pytest.importorskip("opencc")
    expected = catalogues.build_catalogues() | {paths.ROOT / "README.zh.md": catalogues.translate_readme()}
    assert [path.name for path, text in expected.items() if path.read_text(encoding="utf-8") != text] == []


@pytest.mark.parametrize(
    ("original", "replacement"),
    [("7", "8"), ("= 1", "= -1"), ("`w`", "`v`"), ("a.md", "b.md"), ("{n}", "{m}")],
)
def test_find_differences(original, replacement):
    english = "After 7 updates $y = 1$: see `w` and [this](a.md), {n} in all"
    translation = "7 次更新后 $y = 1$，见 `w` 和[这里](a.md)，共 {n} 个"
    assert find_differences(english, translation) == []
    assert len(find_differences(english, translation.replace(original, replacement))) == 1


@pytest.mark.parametrize("language", CHINESE)
def test_bold_markup_renders(messages, language):
    render = MarkdownIt().render
    for domain in messages.keys() - {languages.PROGRAM_DOMAIN}:
        for (_, english), translation in languages.load_catalogue(language, domain).items():
            assert render(translation).count("**") <= render(english).count("**"), translation


def find_unmarked_error_messages(source):
    """Yield each literal of three or more words that `source` raises without passing it through `say`."""
    for node in ast.walk(ast.parse(source)):
        if not (isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call)):
            continue
        if "AttributeError" in ast.unparse(node):
            continue
        for argument in node.exc.args:
            if isinstance(argument, ast.Constant | ast.JoinedStr):
                message = ast.unparse(argument)
                if re.search("[a-z]+ [a-z]+ [a-z]+", code.FORMAT_FIELD.sub("", message)):
                    yield message


def test_find_unmarked_error_messages():
    source = "raise ValueError('this is unmarked')\nraise ValueError(say('this is marked'))"
    assert list(find_unmarked_error_messages(source)) == ["'this is unmarked'"]


@pytest.mark.parametrize(
    "directory", ["helpers", "checks", "drawline/tables", "drawline/widgets", "drawline/figures"]
)
def test_error_messages_marked(directory):
    files = list((paths.ROOT / directory).rglob("*.py"))
    assert files
    for path in files:
        assert list(find_unmarked_error_messages(path.read_bytes())) == [], path
