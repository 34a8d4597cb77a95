"""The Tower of Hanoi, solved exactly at any size.

>>> plan = solve(3, Costs.parse("0 1 2; 2 0 1; 3 2 0"))
>>> plan.cost, plan.length
(12, 7)

These are the documented names. `docs/design.md` has a map of the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.engine.plan import Plan, solve
from solver.errors import HanoiError
from solver.model.costs import Costs
from solver.model.position import Move, Position

if TYPE_CHECKING:
    from solver.tutor.diagnosis import Diagnosis, diagnose
    from solver.tutor.review import Review, review

__all__ = ["Costs", "Diagnosis", "HanoiError", "Move", "Plan", "Position", "Review", "diagnose", "review", "solve"]
_LOADED_LATER = {
    "Diagnosis": "solver.tutor.diagnosis",
    "diagnose": "solver.tutor.diagnosis",
    "Review": "solver.tutor.review",
    "review": "solver.tutor.review",
}


def __getattr__(name: str) -> object:
    """Load the reviewer and the diagnosis when they are first used, so that `import solver` is quick."""
    if name not in _LOADED_LATER:
        raise AttributeError(name)
    return getattr(import_module(_LOADED_LATER[name]), name)
