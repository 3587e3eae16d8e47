"""The h-max heuristic (Bonet and Geffner 2001, "Planning as heuristic search")."""

from planner.heuristics.relaxation import Relaxation


class HMax(Relaxation):
    """With deletes ignored, a set of facts costs as much as its most expensive member."""

    admissible = True
