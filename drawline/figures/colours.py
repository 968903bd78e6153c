"""The colours, markers and line styles of all figures."""

from .layout import GREY, TEXT_COLOUR

BLUE, ORANGE = "#0b6fb8", "#d9650b"  # the classes +1 and -1
GREEN, PURPLE = "#12805c", "#8a3ab9"  # the best result, and a quantity that changes
RED, GOLD = "#c4162a", "#ffd23f"  # a misclassified row, and a highlight
REGION_OPACITY = 0.11  # the alpha of a decision region's fill

# (colour, marker) and (colour, line style), so that no distinction relies on colour alone.
CLASS_STYLES = list(zip([BLUE, ORANGE, GREEN, PURPLE, RED, "#8c6d1f", "#d6559f", GREY], "o^sDvPXp"))
SERIES_STYLES = list(zip([GREEN, PURPLE, TEXT_COLOUR, RED, GREY], ["-", "--", "-.", ":", "-"]))
