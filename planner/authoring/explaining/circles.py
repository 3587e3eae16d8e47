"""Finds needs that wait for each other, as when a key lies behind its own door."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from planner.authoring.explaining.needs import Need
from planner.runtime.budget import Budget


def closed_circle(needs: Mapping[object, Need], budget: Budget) -> Need | None:
    """The end of a chain of intended steps that comes back to one of its own needs.

    `needs` are by their keys. Circles through a barrier come first.
    """
    below = {key: _nearest_links(need) for key, need in budget.paced(needs.items())}
    links = [(needs[key], child) for key, children in below.items() for child in children]
    for need, first in sorted(links, key=lambda link: not link[1].is_barrier):
        path = _path(below, first, need, budget)
        if path and _is_deadlock(path):
            end = need
            for link in path:
                doubt = end.doubt + link.own_doubt
                end = replace(link, parent=end, doubt=doubt, has_achievers=True)
            return replace(end, circle=len(path))
    return None


def _nearest_links(need: Need) -> list[Need]:
    """The needs of its intended achievers, except of those that lack a superset of another's.

    Unlocking a door from behind needs the key too, so that step adds nothing to the explanation.
    """
    children = [child for child in need.children if child.is_intended]
    lacks = defaultdict(set)
    for child in children:
        lacks[child.step].add(child.key)
    return [c for c in children if not any(other < lacks[c.step] for other in lacks.values())]


def _path(
    below: Mapping[object, list[Need]], first: Need, last: Need, budget: Budget
) -> list[Need]:
    """The fewest links from one need down to the other, or none."""
    paths, seen = [[first]], {first.key}
    for path in budget.paced(paths):
        if path[-1].key == last.key:
            return path
        for child in below.get(path[-1].key, ()):
            if child.key not in seen:
                seen.add(child.key)
                paths.append([*path, child])
    return []


def _is_deadlock(circle: Sequence[Need]) -> bool:
    """Many circles are no mistake: roads lead both ways, and what is picked up can be put down."""
    if len(circle) == 1 or all(link.is_consumed for link in circle):
        return False
    return any(link.is_barrier for link in circle) or not any(link.is_for_move for link in circle)
