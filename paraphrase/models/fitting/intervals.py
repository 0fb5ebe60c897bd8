"""95% confidence intervals for a share, and for the difference of two systems on the same rows."""

import math

import numpy as np
from numpy.typing import NDArray

_Z = 1.959964


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    """
    >>> [round(end, 3) for end in wilson_interval(81, 100)]
    [0.722, 0.875]
    """
    middle = (right + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * math.sqrt(right * (count - right) / count + _Z**2 / 4) / (count + _Z**2)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)


def paired_difference(right: NDArray[np.bool_], other_right: NDArray[np.bool_]) -> dict[str, float]:
    """One system's accuracy minus another's on the same rows, with Agresti and Min's (2005) interval."""
    wins, losses = (right & ~other_right).sum() + 0.5, (~right & other_right).sum() + 0.5
    count = len(right) + 2
    middle, reach = (
        (wins - losses) / count,
        _Z * math.sqrt(wins + losses - (wins - losses) ** 2 / count) / count,
    )
    return {
        "difference": float((wins - losses) / len(right)),
        "difference_low": float(max(middle - reach, -1)),
        "difference_high": float(min(middle + reach, 1)),
    }
