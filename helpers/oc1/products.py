"""A matrix product that is bit-identical on every processor.

Hill climbing amplifies a difference in the last bit of w·x until it ends at a different split. BLAS
sums in an order that depends on the processor, but the order cannot matter if no sum is rounded. So each
factor is split into a high and a low part, with so few bits that their products and sums are exact.
"""

import math

import numpy as np

HighLowParts = tuple[np.ndarray, np.ndarray]


def split_bits(matrix: np.ndarray, term_count: int) -> HighLowParts:
    """Return (high, low), whose sum is `matrix` to about 14 digits of its largest entry.

    `term_count` is the inner dimension of the product. A sum of that many terms must fit a float's 53 bits.
    """
    bit_count = (53 - term_count.bit_length()) // 2
    high_step = 2.0 ** (math.frexp(np.abs(matrix).max())[1] - bit_count)
    low_step = high_step / 2**bit_count
    high = np.rint(matrix / high_step) * high_step
    return high, np.rint((matrix - high) / low_step) * low_step


def multiply_parts(left: HighLowParts, right: HighLowParts) -> np.ndarray:
    """Return the product of two matrices, each split by `split_bits`. Low × low is negligible."""
    (left_high, left_low), (right_high, right_low) = left, right
    product = left_high @ right_low
    product += left_low @ right_high
    product += left_high @ right_high
    return product
