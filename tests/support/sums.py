"""Checking the arithmetic in a message from its text alone."""

import re
from fractions import Fraction


def number(text):
    return Fraction(text.replace(",", ""))


def sums_in(text):
    """The terms of each sum in backticks, having checked that they give what is shown."""
    found = []
    for left, right in re.findall(r"`([\d.,+× ]+) = ([\d.,]+)`", text):
        terms = [number(term.rpartition(" × ")[2]) * (2 if "2 × " in term else 1) for term in left.split(" + ")]
        assert sum(terms) == number(right), f"{left} = {right}"
        found.append(terms)
    return found
