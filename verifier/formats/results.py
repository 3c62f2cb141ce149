"""A result in words: the claim, the pattern, the pencilmarks, the witness, and a command that replays it."""

import json
import shlex

from .grids import pencilmark_grid, value_grid
from .record import Record, read_grid, read_state, read_step, write_state, write_step


def claim(step: Record) -> str:
    """A step record's conclusions."""
    return ", ".join([*step.get("placements", ()), *step.get("eliminations", ())])


def pattern(step: Record) -> str:
    """A step record's premises and assumption."""
    words = " ".join(step.get("premises", ())) or "no premises"
    if step.get("assumes_unique"):
        words += "; assumes a unique solution"
    if deadly := step.get("deadly"):
        words += "; deadly: " + " ".join(f"{cell}{{{','.join(map(str, d))}}}" for cell, d in deadly.items())
    return words


def replay_command(result: Record) -> str:
    """A shell command that checks the step again or, for a crash, prints the state to feed to the solver."""
    state = read_state(result)
    record = write_state(state)
    if result["verdict"] == "crashed":
        return f"printf '%s\\n' {shlex.quote(json.dumps(record))}"
    record |= write_step(read_step(result, state.layout), state.layout)
    record.pop("chain_nodes", None)
    if "eureka" in result:
        record["eureka"] = result["eureka"]
    return f"printf '%s\\n' {shlex.quote(json.dumps(record))} | sudoku-verifier check -"


def describe(result: Record) -> str:
    state = read_state(result)
    crashed = result["verdict"] == "crashed"
    step = None if crashed else read_step(result, state.layout)
    title = result.get("technique") or "the step"
    facts = {"in": result.get("id"), "pattern": step and pattern(result), "reason": result["reason"]}
    lines = [f"{result['verdict'].upper()}  {title}" + ("" if crashed else f": {claim(result)}")]
    lines += [f"  {label:8} {text}" for label, text in facts.items() if text]
    lines = [" ".join(line.splitlines()) for line in lines]
    lines += ["", pencilmark_grid(state, step)]
    witnesses = {"Witness": result.get("witness")}
    witnesses |= {f"Solution {n}": grid for n, grid in enumerate(result.get("solutions", ()), 1)}
    for label, grid in witnesses.items():
        if grid:
            lines += ["", f"{label}:", value_grid(state.layout, read_grid(grid, state.layout.size))]
    return "\n".join([*lines, "", "The state:" if crashed else "Replay:", replay_command(result)])
