"""Exact policy evaluation: a Markov chain's values solve the sparse system v = r + P v."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError, wait
from contextlib import suppress
from threading import Thread

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.linalg import lu_factor
from scipy.sparse import linalg

from planner.errors import LimitReached
from planner.runtime.budget import Budget

type Floats = NDArray[np.float64]
type Indexes = NDArray[np.int64]
type Flags = NDArray[np.bool_]
type Solver = Callable[[Floats], Floats]

ACCURACY = 1e-13
_ROUNDING = 1e-14  # probabilities that are this close to a sum of 1 count as summing to 1
_MAX_PLAIN_GROWTH = 1000  # of values over rewards; beyond it, a solution needs refinement
_MAX_REFINEMENTS = 8
_FILL = 30  # of the factors, as a multiple of the matrix
_MIN_SLOW_EDGES = 20_000  # with fewer, a factorisation is too quick to need a thread
_SECONDS_BETWEEN_CHECKS = 0.02

# Each library's BLAS takes a buffer at its first call, and hangs or exits if there is no room then.
np.linalg.inv(np.eye(2))
lu_factor(np.eye(2))


def expectation[Result](
    inner: Flags,
    sources: Indexes,
    targets: Indexes,
    chances: Floats,
    budget: Budget,
    use: Callable[[Solver], Result],
) -> Result:
    """Calls `use` with a solver for the chain whose edges go from `sources` to `targets`.

    The solver maps each state's reward to its expected total reward until the chain leaves the
    `inner` states, which it must do with probability 1. Other states get 0.
    """
    budget.check()
    if len(sources) < _MIN_SLOW_EDGES:
        return use(_solver(inner, sources, targets, chances, budget.check))
    # A factorisation takes seconds and cannot be interrupted, so it runs in a thread that a limit
    # can abandon. SciPy frees the factors only in the thread that made them, so `use` runs there.
    outcome: Future[Result] = Future()

    def check() -> None:
        if outcome.cancelled():
            raise CancelledError

    def work() -> None:
        with suppress(InvalidStateError):  # nobody waits for it any more
            try:
                outcome.set_result(use(_solver(inner, sources, targets, chances, check)))
            except Exception as error:
                outcome.set_exception(error)

    try:
        # As a daemon, its memory would be freed under it at exit.
        Thread(target=work).start()
    except RuntimeError:  # there is no room for its stack
        raise MemoryError from None
    try:
        while not wait([outcome], _SECONDS_BETWEEN_CHECKS).done:
            budget.check()
        return outcome.result()
    finally:
        outcome.cancel()


def eliminated(inner: Flags, sources: Indexes, targets: Indexes, chances: Floats) -> Solver:
    """A dense solver for small chains. It never subtracts, so extreme probabilities are safe.

    Grassmann, Taksar and Heyman 1985, "Regenerative analysis and steady state distributions".
    """
    count, own = int(inner.sum()), inner[sources]
    places = np.where(inner, np.cumsum(inner), 0)  # all other states are place 0
    moves = np.zeros((count + 1, count + 1))
    np.add.at(moves, (places[sources[own]], places[targets[own]]), chances[own])
    leaving = np.ones(count + 1)
    for last in range(count, 0, -1):
        leaving[last] = moves[last, :last].sum()
        moves[:last, :last] += np.outer(moves[:last, last], moves[last, :last] / leaving[last])

    def solve(rewards: Floats) -> Floats:
        sums = np.append(0.0, rewards[inner])
        for last in range(count, 0, -1):
            sums[1:last] += moves[1:last, last] * sums[last] / leaving[last]
        for place in range(1, count + 1):
            sums[place] = (sums[place] + moves[place, :place] @ sums[:place]) / leaving[place]
        return np.asarray(sums[places])

    return solve


def _solver(
    inner: Flags, sources: Indexes, targets: Indexes, chances: Floats, check: Callable[[], None]
) -> Solver:
    """Sparse LU factorisation. If the factors would be too dense, they precondition GMRES."""
    count = int(inner.sum())
    if not count:
        return np.zeros_like
    numbers = np.cumsum(inner) - 1
    # 1 - p would lose the digits of a small chance of leaving, so those chances are summed.
    shortfall = 1 - np.bincount(sources, chances, len(inner))[inner]  # from a discount
    exits = inner[sources] & ~inner[targets]
    leaving = np.bincount(numbers[sources[exits]], chances[exits], count) + np.where(
        shortfall > _ROUNDING, shortfall, 0.0
    )
    within = inner[sources] & inner[targets] & (sources != targets)
    places = (numbers[sources[within]], numbers[targets[within]])
    moves = chances[within]
    diagonal = sparse.diags_array(leaving + np.bincount(places[0], moves, count), format="csc")
    matrix = diagonal - sparse.csc_array((moves, places), shape=(count, count))
    try:
        # Most steps can be undone, so the pattern is nearly symmetric. It needs no pivoting.
        factors = linalg.spilu(
            matrix,
            drop_tol=0,
            fill_factor=_FILL,
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            options={"SymmetricMode": True},
        )
    except RuntimeError as error:
        raise (_imprecise() if "singular" in str(error) else MemoryError()) from None

    def solve_roughly(own: Floats) -> Floats:
        found: Floats = factors.solve(own)
        tolerance = ACCURACY * float(np.linalg.norm(found))
        if not np.linalg.norm(matrix @ found - own) <= tolerance:
            found, failed = linalg.gmres(
                matrix,
                own,
                found,
                rtol=ACCURACY,
                atol=tolerance,
                restart=50,
                maxiter=200,
                M=linalg.LinearOperator(matrix.shape, factors.solve),
                callback=lambda _: check(),
                callback_type="pr_norm",
            )
            if failed:
                raise _imprecise()
        return found

    def solve(rewards: Floats) -> Floats:
        """Iterative refinement, with a residual of differences, restores the digits lost."""
        own = rewards[inner]
        found = solve_roughly(own)
        has_lost_digits = np.abs(found).max() > _MAX_PLAIN_GROWTH * np.abs(own).max()
        for _ in range(_MAX_REFINEMENTS if has_lost_digits else 0):
            drift = np.bincount(places[0], moves * (found[places[1]] - found[places[0]]), count)
            correction = solve_roughly(own + drift - leaving * found)
            found = found + correction
            if np.abs(correction).max() <= ACCURACY * np.abs(found).max():
                break
        sums = np.zeros(len(inner))
        sums[inner] = found
        return sums

    return solve


def _imprecise() -> LimitReached:
    return LimitReached("the chances are too extreme for floating-point numbers")
