"""The built-in techniques. They register through the same entry point as anyone else's.

A technique is a plain function from a state to steps. It never sees a solution and never calls a solver.
Each module holds its techniques as globals, or in a list called TECHNIQUES where they are made in a loop.
"""

from importlib import import_module
from pkgutil import iter_modules

from verifier.vocabulary import Technique, techniques_in

TECHNIQUES: list[Technique] = [
    found
    for module in iter_modules(__path__)
    if module.name != "rules"
    for found in techniques_in(import_module(f"{__name__}.{module.name}"))
]
