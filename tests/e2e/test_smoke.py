"""The quick browser test: one lesson runs in JupyterLab, and its widgets respond."""

import re

from playwright.sync_api import expect

from tests.support import jupyterlab
from tests.support.widgets import type_weights


def test_lesson_runs_and_widgets_respond(browser, tmp_path):
    with jupyterlab.serve_jupyterlab(browser, tmp_path) as lab:
        tab = lab.open_notebook("01")

        stepper = tab.page.locator(".dtl-stepper:not(.dtl-static)").first
        stepper.get_by_role("button", name="Forward").click()
        expect(stepper.locator(".dtl-counter")).to_have_text(re.compile(r"update 1 of \d+"))

        answer_index = tab.find_cell("trap.answer(")
        verdict = tab.get_cell(answer_index + 1).locator(".jp-OutputArea")
        expect(verdict).to_contain_text("not attempted")
        type_weights(tab.get_cell(answer_index), [-0.5, 0.8, 1])
        tab.run_cell(answer_index + 1)
        expect(verdict).to_contain_text("✓")
        assert tab.errors == []
