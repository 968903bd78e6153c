"""A test of whether outcomes are independent draws from a known distribution."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence

SIGNIFICANCE = 1e-12
_PRIOR_WEIGHT = 4  # how many outcomes the known distribution counts for, in each context


def is_predictable(
    outcomes: Sequence[Hashable], probabilities: Sequence[float], contexts: Sequence[Hashable]
) -> bool:
    """Return whether the earlier outcomes in the same context predict each outcome better than chance does.

    `probabilities[t]` is the probability of `outcomes[t]` for a correct answer, given the earlier outcomes.
    `contexts[t]` must be known before outcome t, and must determine which outcomes are possible.

    The predictor blends those probabilities with the frequencies seen so far. For a correct answer, its
    likelihood ratio is a martingale with mean 1. By Ville's inequality, the result is then True with
    probability at most `SIGNIFICANCE`.
    """
    context_counts: Counter[Hashable] = Counter()
    outcome_counts: Counter[Hashable] = Counter()
    log_ratio = 0.0
    for outcome, probability, context in zip(outcomes, probabilities, contexts, strict=True):
        if not probability:
            return True
        weight = outcome_counts[context, outcome] + _PRIOR_WEIGHT * probability
        log_ratio += math.log(weight / (context_counts[context] + _PRIOR_WEIGHT) / probability)
        if log_ratio >= -math.log(SIGNIFICANCE):
            return True
        context_counts[context] += 1
        outcome_counts[context, outcome] += 1
    return False
