"""Reading costs: the name of a rule, or a matrix."""

from typing import NamedTuple

from solver.errors import MatrixError
from solver.limits import MAX_MATRIX_TEXT
from solver.model.costs import RULES, Costs, rule_costs


class CostsAndDiscs(NamedTuple):
    costs: Costs
    discs: int | None


def read_costs(text: str, discs: int | None = None, pegs: int | None = None) -> CostsAndDiscs:
    """Read costs, and the number of discs if that is given or the text states it. The two must agree.

    `pegs` is only for a rule, since a matrix has its own number.
    """
    if not isinstance(text, str):
        raise MatrixError("Give the matrix as text.")
    name = text.strip().lower()
    if name in RULES:
        return CostsAndDiscs(rule_costs(name, pegs or 3), discs)

    from solver.notation.matrix import read_matrix  # here, so that a command with no matrix starts sooner

    matrix = read_matrix(text)
    if discs is not None and matrix.discs not in (None, discs):
        raise MatrixError(f"The matrix comes with a disc count of {matrix.discs}, but the command says {discs}.")
    costs = Costs(matrix.rows)
    if len(str(costs)) > MAX_MATRIX_TEXT:
        raise MatrixError(f"With every digit written, the matrix is over {MAX_MATRIX_TEXT:,} characters.")
    return CostsAndDiscs(costs, matrix.discs if discs is None else discs)
