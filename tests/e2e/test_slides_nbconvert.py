"""The deck that `jupyter nbconvert --to slides` makes from the stored outputs of each lesson."""

import nbconvert
import nbformat
import pytest
from bs4 import BeautifulSoup

from drawline import lessons

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def exporter():
    return nbconvert.get_exporter("slides")()


@pytest.mark.parametrize("lesson_path", lessons.list_bundled_lessons(), ids=lambda path: path.stem)
def test_nbconvert_deck(lesson_path, exporter):
    deck = BeautifulSoup(exporter.from_filename(lesson_path)[0], "html.parser")
    assert deck.select("aside.notes")
    for notes in deck.select("aside.notes"):
        notes.decompose()
    slides = deck.select("section > section")
    cells = nbformat.read(lesson_path, as_version=4).cells
    assert len(slides) == sum(cell.metadata.slideshow.slide_type == "slide" for cell in cells) >= 8
    assert slides[0].h1
    word_counts = [sum(len(element.text.split()) for element in slide.select("p, li")) for slide in slides]
    assert max(word_counts) < 160
    assert len(deck.select("section img[src^='data:image/png']")) >= 2
    assert not deck.select(".jupyter-widgets")  # each widget is a poster image, since there is no kernel
    assert "exercises.check" not in deck.select_one(".slides").text
