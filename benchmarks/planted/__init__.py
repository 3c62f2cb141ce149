"""Planted faults, to measure `hunt` by. Each is a sound finder with one of its named conditions dropped.

The finders are written apart from the built-in techniques, plainly, as a solver's author might. A finder
takes the state and `slip`, the name of the condition to drop; with no slip it is its faults' sound twin.
"""
