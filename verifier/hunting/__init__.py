"""Searches for states on which a technique or a solver goes wrong, from its conclusions alone.

campaign   plans forays from what the earlier ones found, and adds them up
foray      one repeatable piece of the search: make states, ask, judge, follow up a suspicion
states     the kinds of state, made from `starts` by `edits`, `symmetry`, `blends` and `rectangles`
twins      tells a wrong step from sound reasoning that assumes uniqueness without saying so
inquiry    turns a suspicious step into a small counterexample on a puzzle with one solution
subject    the code under test, and the clock that bounds it
findings   what a hunt returns
"""

from .campaign import Limits, run_campaign
from .findings import HuntTally

__all__ = ["HuntTally", "Limits", "run_campaign"]
