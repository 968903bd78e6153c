"""Measure input latency in JupyterLab. The timer runs in the page, to exclude Playwright's overhead."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

from tests.support import jupyterlab

# Times from the next key press until a DOM mutation satisfies IS_UPDATE, the output's images are decoded,
# and the frame that shows them has been painted.
_START_TIMER = """(output) => ({ seconds: new Promise((resolve) => {
  let startTime;
  addEventListener("keydown", (event) => (startTime = event.timeStamp), { capture: true, once: true });
  const observer = new MutationObserver(async (mutations) => {
    if (!startTime || !mutations.some(IS_UPDATE)) return;
    observer.disconnect();
    await Promise.all([...output.querySelectorAll("img")].map((img) => img.complete || img.decode()));
    await new Promise(requestAnimationFrame);
    const stopTimer = () => resolve((performance.now() - startTime) / 1000);
    scheduler.postTask(stopTimer, { priority: "user-blocking" });
  });
  observer.observe(output, { subtree: true, childList: true, attributeOldValue: true });
}) })"""
# JavaScript predicates on a MutationRecord: for a `Stepper`, for `Controls`, and for ipywidgets' `interact`.
IS_PATH_CHANGED = "(mutation) => mutation.attributeName === 'd'"
IS_STAGE_REDRAWN = "(mutation) => mutation.type === 'childList' && mutation.target.matches('.dtl-stage')"
IS_IMAGE_ADDED = "(mutation) => [...mutation.addedNodes].some((node) => node.matches?.('img, :has(img)'))"


@contextmanager
def start_jupyterlab() -> Iterator[jupyterlab.Lab]:
    """Start Chromium and a JupyterLab server in a temporary directory."""
    with tempfile.TemporaryDirectory() as base_directory, sync_playwright() as playwright:
        browser = jupyterlab.launch_chromium(playwright)
        if browser is None:
            raise SystemExit(jupyterlab.NO_BROWSER_MESSAGE)
        with jupyterlab.serve_jupyterlab(browser, Path(base_directory)) as lab:
            yield lab


def measure_key_latency(output: Locator, control: Locator, key: str, predicate: str) -> float:
    """Return the seconds from pressing `key` on `control` until `output` is repainted.

    `predicate` is one of the `IS_...` constants, and identifies the DOM mutation to wait for.
    """
    control.focus()
    timer = output.evaluate_handle(_START_TIMER.replace("IS_UPDATE", predicate))
    output.page.wait_for_timeout(random.uniform(50, 67))  # press at a random phase of the 60 Hz frame
    output.page.keyboard.press(key)
    return timer.evaluate("(timer) => timer.seconds")


def measure_redraw_latencies(widget: Locator, max_steps: int = 3) -> list[float]:
    """Return the latency of each key press that moves a control of `widget` up to `max_steps` each way.

    Each control ends at its initial value.
    """
    widget.scroll_into_view_if_needed()
    output, latencies = widget.locator(".."), []
    for control in widget.locator(jupyterlab.CONTROL_INPUTS).all():
        next_key, previous_key, index, last_index = control.evaluate(jupyterlab.GET_KEYS_AND_INDEX)
        steps_up, steps_down = min(last_index - index, max_steps), min(index, max_steps)
        for key in [next_key] * steps_up + [previous_key] * (steps_up + steps_down) + [next_key] * steps_down:
            latencies.append(measure_key_latency(output, control, key, IS_STAGE_REDRAWN))
    return latencies
