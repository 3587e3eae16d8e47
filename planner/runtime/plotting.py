"""Loads Matplotlib, whatever backend the user has chosen for their own plots."""

import os
import sys
from contextlib import suppress


def load_matplotlib() -> None:
    """Its import fails if `MPLBACKEND` names a backend that is not installed. We need none."""
    if "matplotlib" in sys.modules or not os.environ.get("MPLBACKEND"):
        return
    backend = os.environ.pop("MPLBACKEND")
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = backend
