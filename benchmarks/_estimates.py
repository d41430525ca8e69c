"""A mean with its 95% interval."""

import statistics
from collections.abc import Sequence

from tabletop.extras import require


def with_interval(samples: Sequence[float], digits: int = 2, sign: str = "+") -> str:
    """The mean of independent samples, and Student's interval if there are two or more."""
    mean, form = statistics.fmean(samples), f"{sign}z.{digits}f"
    if len(samples) < 2:
        return f"{mean:{form}}"
    student = require("scipy.stats", "lab").t.ppf(0.975, len(samples) - 1)
    reach = student * statistics.stdev(samples) / len(samples) ** 0.5
    return f"{mean:{form}} ({mean - reach:{form}} to {mean + reach:{form}})"
