"""A widget's value is stored in its cell, and a saved notebook reopens without an error."""

import nbformat
import pytest
from playwright.sync_api import expect

from drawline import lessons
from drawline.posters import WIDGET_VIEW
from tests.support import jupyterlab

LINE_CELL = """from helpers import data, widgets
line = widgets.DraggableLine(data.separable(9), [0, 0, 1])
# line.answer([9, 9, 9])
line.answer(
    list((0, 0, 1))
)  # (a comment)"""
CONTROLS_CELL = """from helpers import data, plots, widgets
def draw(rows=5, title="a"):
    return plots.lines(data.separable(rows), title=title)
controls = widgets.Controls(draw, rows=[5, 6], title=["a", "b"])
controls.answer(rows=5, title="a")"""


def test_only_displayed_call_is_rewritten(lab):
    """If the cell has no such call, a note gives the call to write."""
    tab = lab.open_scratch_notebook(LINE_CELL, "line.answer([1, 2, 3]) and None", run=False)
    for index in 0, 1:
        tab.run_cell(index)
    expect(tab.get_cell(0).locator(".jp-InputArea")).to_contain_text("[1, 2, 3]")
    assert (
        tab.get_source(0) == LINE_CELL[: LINE_CELL.rindex("line.")] + "line.answer([1, 2, 3])  # (a comment)"
    )
    assert tab.get_source(1) == "line.answer([1, 2, 3]) and None"  # that cell does not show the line
    tab.page.locator(".dtl-handle").first.press("ArrowUp")
    assert f"line.answer({tab.evaluate_python('line.w')})" in tab.get_source(0)
    tab.page.evaluate(f"{jupyterlab.NOTEBOOK}.model.cells.get(0).sharedModel.setSource('line')")
    tab.page.get_by_role("button", name="Reset").click()
    expect(tab.page.locator(".dtl-note")).to_contain_text("answer([0, 0, 1])")
    assert tab.get_source(0) == "line"


@pytest.mark.parametrize("kernel_call", ["restart()", "shutdown()"])
def test_controls_are_disabled_without_kernel(lab, kernel_call):
    tab = lab.open_scratch_notebook(
        CONTROLS_CELL, "from helpers import data\nwidgets.Upload(data.path('iris'), -1)"
    )
    notes, menu = tab.page.locator(".dtl-note:not(:empty)"), tab.page.locator(".dtl-controls select").first
    menu.press("ArrowDown")
    assert tab.get_source(0).endswith('controls.answer(rows=5, title="b")')
    expect(notes).to_have_count(0)
    tab.page.evaluate(f"{jupyterlab.NOTEBOOK}.sessionContext.session.kernel.{kernel_call}")
    expect(notes).to_contain_text(["Run the cells"] * 2)
    menu.press("ArrowUp")
    expect(menu.locator(":checked")).to_have_text("b")


def test_saved_live_widgets_open_as_posters(lab):
    """The first release saved notebooks with their widget views."""
    notebook = nbformat.read(lessons.list_bundled_lessons()[0], as_version=4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    posters = [output for output in outputs if "image/png" in output.get("data", {})]
    for output in posters:
        output.data[WIDGET_VIEW] = {"model_id": "gone", "version_major": 2, "version_minor": 0}
    nbformat.write(notebook, lab.directory / "old.ipynb")
    lab.call_api("POST", "contents/old.ipynb/trust")
    tab = lab.open_notebook("old", run=False)
    expect(tab.page.locator(".jp-RenderedImage img")).to_have_count(len(posters))
    assert tab.errors == []


def test_tab_records_callback_and_console_errors(lab):
    stepper = "stepper = widgets.Stepper(plots.pla_steps(perceptron.pla([[1, 2], [2, 1]], [1, -1])))\nstepper"
    imports = "from helpers import perceptron, plots, widgets"
    tab = lab.open_scratch_notebook(imports, stepper, "stepper.observe(lambda _: 1 / 0, 'step')")
    tab.page.get_by_role("button", name="Forward").click()
    tab.page.wait_for_function("kernelErrors.length")
    tab.page.evaluate("console.error('from the page')")
    assert tab.errors == ["from the page", "ZeroDivisionError: division by zero"]
