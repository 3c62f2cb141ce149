"""Proves Sudoku solving techniques sound."""
