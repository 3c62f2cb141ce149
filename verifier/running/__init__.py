"""Walks puzzles with techniques, on one core or many, and tallies the verdicts."""
