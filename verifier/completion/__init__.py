"""Completing partial Latin, Sudoku and gerechte squares, and Hall's Condition for them.

It follows Cameron, Hilton and Vaughan, "An analogue of Ryser's Theorem for partial Sudoku squares"
(arXiv 1107.2634), here called the paper, and so says *symbol* for digit and *list* for candidates.
"""

from .deciding import Completion, Hall, complete, hall, hall_for_graph
from .reader import Given, Shape, read_regions, read_squares
from .square import MAX_RECTANGLE, MAX_SEARCHED, Square

__all__ = [
    "MAX_RECTANGLE",
    "MAX_SEARCHED",
    "Completion",
    "Given",
    "Hall",
    "Shape",
    "Square",
    "complete",
    "hall",
    "hall_for_graph",
    "read_regions",
    "read_squares",
]
