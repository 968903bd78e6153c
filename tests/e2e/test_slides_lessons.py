"""Each lesson's deck from the site build, opened from disk and stepped through in a browser."""

import pytest
from playwright.sync_api import expect

from drawline import lessons
from drawline.export.slides.decks import DECK_SUFFIX
from tests.support.decks import DeckDriver

pytestmark = pytest.mark.xdist_group("site")
each_lesson = pytest.mark.parametrize(
    "lesson_path", lessons.list_bundled_lessons(), ids=lambda path: path.stem
)
UNTESTED_FIGURE_SELECTOR = ".dtl-figure:not([data-tested])"


def check_stepper(deck, figure):
    """Assert that arrow keys move the focused stepper and not the deck, and that every caption fits."""
    initial_indices, keyboard = deck.get_indices(), deck.page.keyboard
    slider = figure.get_by_role("slider", name="Step")
    figure.locator(".dtl-stage").click()
    keyboard.press("Home")
    initial_html = figure.inner_html()
    keyboard.press("ArrowRight")
    assert slider.input_value() == "1"
    assert figure.inner_html() != initial_html
    keyboard.press("ArrowLeft")
    assert slider.input_value() == "0"
    assert deck.get_indices() == initial_indices
    # This leaves the stepper at the step where the figure extends furthest down.
    max_bottom = figure.evaluate("""(el) => {
      const measureBottom = (step) => (el.widget.model.set("step", step), el.getBoundingClientRect().bottom);
      const bottoms = el.widget.model.get("scene").captions.map((_, step) => measureBottom(step));
      return measureBottom(bottoms.indexOf(Math.max(...bottoms)));
    }""")
    assert max_bottom <= 690
    deck.page.mouse.click(10, 10)  # return the keyboard focus to the deck


def check_draggable_line(deck, figure):
    """Assert that dragging a handle to the four corners changes the displayed result."""
    mouse, box = deck.page.mouse, figure.locator(".dtl-stage").bounding_box()
    results = {figure.locator(".dtl-result").inner_text()}
    figure.locator(".dtl-handle").first.hover()
    mouse.down()
    for x_fraction, y_fraction in [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)]:
        mouse.move(box["x"] + x_fraction * box["width"], box["y"] + y_fraction * box["height"])
        results.add(figure.locator(".dtl-result").inner_text())
    mouse.up()
    assert len(results) > 1
    mouse.click(10, 10)  # return the keyboard focus to the deck


def check_widget(deck, figure):
    """Operate every input of `figure`, and leave each control at its last option."""
    if figure.locator(".dtl-handle").count():
        check_draggable_line(deck, figure)
    elif figure.locator(".dtl-stepper:not(.dtl-static)").count():
        check_stepper(deck, figure)
    initial_indices = deck.get_indices()
    for control in figure.locator(".dtl-settings :is(input, select)").all():
        control.press("End")
        expect(control).to_have_value(control.evaluate("(el) => el.max ?? String(el.length - 1)"))
    deck.page.evaluate("document.activeElement.blur()")
    assert deck.get_indices() == initial_indices


@each_lesson
def test_lesson_deck(browser, site_directory, lesson_path):
    deck_path = site_directory / "slides" / f"{lesson_path.stem}{DECK_SUFFIX}"
    with DeckDriver(browser, deck_path) as deck:
        page, defects, visible_text = deck.page, [], ""
        for text in deck.iterate_steps():
            visible_text += text
            figure = deck.slide.locator(f"{UNTESTED_FIGURE_SELECTOR}:has(.dtl-stage:visible)").first
            if figure.count():
                # A temporary ID gives a locator that still matches after the figure is marked as tested.
                figure.evaluate("(el) => (el.id = 'current', el.dataset.tested = true)")
                check_widget(deck, page.locator("#current"))
                page.evaluate("current.removeAttribute('id')")
            defects += deck.find_defects()
        assert defects == []
        assert deck.errors == []
        assert page.evaluate("Reveal.isLastSlide() && Reveal.getTotalSlides()") >= 8
        assert page.locator("section.continued").all_text_contents() == []  # no slide overflows
        assert page.locator(f"{UNTESTED_FIGURE_SELECTOR}, .dtl-figure figcaption").count() == 0
        assert deck_path.stat().st_size <= 8e6
        assert page.locator("figure").count() >= 2
        for hidden_text in ("from helpers import", "exercises.check", "not attempted"):
            assert hidden_text not in visible_text


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
@each_lesson
def test_translated_deck(browser, site_directory, language, lesson_path):
    with DeckDriver(
        browser, site_directory / language / "slides" / f"{lesson_path.stem}{DECK_SUFFIX}"
    ) as deck:
        assert [defect for _ in deck.iterate_steps() for defect in deck.find_defects()] == []
        assert deck.page.locator("section.continued").count() == 0
        assert deck.errors == []
