"""Factories for small test notebooks, and a browser driver for slide decks."""

from pathlib import Path

import nbformat

MIN_FONT_SIZE = 18  # pixels, on a slide of 1280 × 720
MIN_IMAGE_SCALE = 0.9  # relative to the image's size in the notebook, where its fonts are smaller
_FIND_DEFECTS_SCRIPT = Path(__file__).with_name("find_slide_defects.js").read_text(encoding="utf-8")


def make_markdown_cell(source, slide_type=None, **metadata):
    return nbformat.v4.new_markdown_cell(source, metadata=_add_slide_type(metadata, slide_type))


def make_code_cell(source, slide_type=None, **metadata):
    return nbformat.v4.new_code_cell(source, metadata=_add_slide_type(metadata, slide_type))


def _add_slide_type(metadata, slide_type):
    return metadata | ({"slideshow": {"slide_type": slide_type}} if slide_type else {})


def save_notebook(path, *cells):
    """Write a notebook of `cells` to `path`, and return `path`."""
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return path


class DeckDriver:
    """Opens the deck at `deck_path` from disk, in a new browser context.

    `slide` locates the current slide. `errors` collects script errors and requests for any other URL,
    which are blocked.
    """

    def __init__(self, browser, deck_path, query=""):
        self.url = deck_path.as_uri()
        self.errors = []
        self.context = browser.new_context(viewport={"width": 1280, "height": 720})
        self.context.route("**/*", self._filter_request)
        record_script_errors(self.context, self.errors)
        self.page = self.context.new_page()
        self.page.goto(self.url + query)
        self.page.wait_for_selector(".reveal.ready")
        self.page.add_style_tag(content="* { transition: none !important }")
        self.slide = self.page.locator("section.present")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def _filter_request(self, route):
        if route.request.url.split("?")[0] == self.url:
            route.continue_()
        else:
            self.errors.append(f"request for {route.request.url}")
            route.abort()

    def get_indices(self):
        """Return the position in the deck: "h" is the slide index, and "f" the fragment index."""
        return self.page.evaluate("Reveal.getIndices()")

    def iterate_steps(self):
        """Press the right arrow until the deck ends. Yield the visible text before each press."""
        previous_indices = None
        while (indices := self.get_indices()) != previous_indices:
            previous_indices = indices
            yield self.slide.inner_text()
            self.page.keyboard.press("ArrowRight")

    def show_element(self, selector):
        """Go to the last fragment of the slide with the first match of `selector`, and return that match."""
        element = self.page.locator(selector).first
        element.evaluate("(node) => Reveal.slide(Reveal.getIndices(node.closest('section')).h, 0, 99)")
        return element

    def find_defects(self):
        """Return a message for each layout or rendering defect of the current slide."""
        limits = {"minFontSize": MIN_FONT_SIZE, "minImageScale": MIN_IMAGE_SCALE}
        return self.page.evaluate(_FIND_DEFECTS_SCRIPT, limits)


def record_script_errors(context, errors):
    """Append each uncaught exception and console error of the browser `context` to the list `errors`."""
    context.on("weberror", lambda event: errors.append(str(event.error)))
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
