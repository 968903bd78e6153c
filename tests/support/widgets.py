"""Sample data for the widget tests, and actions on a widget in a browser."""

from helpers import data, perceptron, plots

SEPARABLE = data.separable(20, seed=3, gap=0.05)


def plot_run(seed=3, algorithm="pla"):
    """Return the picture of a run of `algorithm` on 20 separable points."""
    dataset = data.separable(20, seed, gap=0.05)
    return plots.pla_steps(getattr(perceptron, algorithm)(dataset.X, dataset.y))


def get_displayed_weights(container):
    """Return the weights in the inputs of the `DraggableLine` in `container`, a page or a locator."""
    return [float(weight_input.input_value()) for weight_input in container.get_by_role("spinbutton").all()]


def type_weights(container, weights):
    """Type `weights` into the inputs of the `DraggableLine` in `container`, a page or a locator."""
    for weight_input, weight in zip(container.get_by_role("spinbutton").all(), weights, strict=True):
        weight_input.fill(str(weight))


def drag_handle(handle, dx, dy):
    """Drag the locator `handle` to (`dx`, `dy`) pixels from its top left corner."""
    handle.hover()
    box, mouse = handle.bounding_box(), handle.page.mouse
    mouse.down()
    mouse.move(box["x"] + dx, box["y"] + dy, steps=3)
    mouse.up()
