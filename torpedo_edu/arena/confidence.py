"""How far an average of a few games can be trusted."""

from collections.abc import Sequence
from math import fsum, inf, nan, sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
# Student's t for 1 to 6 degrees of freedom, where the series below is too rough.
SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447)


def average(values: Sequence[float]) -> float:
    """The mean, or nan if there are no values."""
    return fsum(values) / len(values) if values else nan


def margin(values: Sequence[float]) -> float:
    """Half the width of the mean's 95% confidence interval."""
    count, mean = len(values), average(values)
    if count < 2:
        return inf
    variance = fsum([(value - mean) ** 2 for value in values]) / (count - 1)
    return _student_t(count - 1) * sqrt(variance / count)


def _student_t(freedom: int) -> float:
    if freedom <= len(SMALL_T):
        return SMALL_T[freedom - 1]
    first = (Z**3 + Z) / 4
    second = (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    third = (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + first / freedom + second / freedom**2 + third / freedom**3
