"""The CP-SAT engine: the same questions as the CNF engine, in a model built apart from its clauses.

Linear reasoning settles counting arguments on which clause learning is exponential.
Importing OR-Tools takes most of a second, so import this module only when it is needed.
"""

from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from verifier.vocabulary import Layout, each

from .verdicts import InternalError, OutOfBudget


def solver_for(effort: float) -> cp_model.CpSolver:
    """A repeatable solver: one worker, and a budget in deterministic seconds. It leaves Ctrl-C to Python."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = effort
    solver.parameters.catch_sigint_signal = False
    return solver


def feasible(solver: cp_model.CpSolver, model: cp_model.CpModel) -> bool:
    """It solves in a thread, since Python hears signals only while the main thread is outside the solver."""
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(solver.solve, model)
        try:
            status = answer.result()
        finally:
            while not answer.done():
                solver.stop_search()
                wait([answer], timeout=0.05)
    if status == cp_model.MODEL_INVALID:
        raise InternalError(f"CP-SAT refused a model: {model.validate()}")
    if status == cp_model.UNKNOWN:
        raise OutOfBudget("CP-SAT gave no answer within its budget")
    return bool(status != cp_model.INFEASIBLE)


class CpSatEngine:
    name = "cpsat"

    def __init__(self, layout: Layout, effort: float):
        self._layout, self._effort = layout, effort

    def find(self, excluded: int, escape: int | None = None) -> int | None:
        return self._solve(excluded, [] if escape is None else [escape])

    def refute(self, excluded: int, eliminations: int, placements: int, escape: int | None) -> int | None:
        """One model answers for all conclusions. A placement fails where its cell takes another digit."""
        layout = self._layout
        contrary = eliminations
        for candidate in each(placements):
            contrary |= layout.within(1 << candidate % layout.area) ^ 1 << candidate
        return self._solve(excluded, [contrary] if escape is None else [contrary, escape])

    def _solve(self, excluded: int, wanted: list[int]) -> int | None:
        """A grid with nothing from `excluded` and something from each set in `wanted`.

        A counting argument drowns in the model of a nearly empty grid. So the first model needs a candidate
        only from the groups that have lost half of theirs. It asks less, and no answer to it means no grid.
        """
        layout = self._layout
        in_cell: list[list[int]] = [[] for _ in layout.cells]
        in_house: list[list[list[int]]] = [[[] for _ in layout.houses] for _ in layout.digits]
        for candidate in each(layout.all_candidates & ~excluded):
            cell, digit = layout.split(candidate)
            in_cell[cell].append(candidate)
            for house in layout.houses_of[cell]:
                in_house[digit - 1][house].append(candidate)
        groups = [group for kind in (in_cell, *in_house) for group in kind]
        some = [each(candidates & ~excluded) for candidates in wanted]
        narrow = [group for group in groups if 2 * len(group) <= layout.size + 1]
        if 4 * len(narrow) < len(groups) and self._choose(groups, narrow + some) is None:
            return None
        return self._choose(groups, groups + some)

    def _choose(self, at_most_one: list[list[int]], at_least_one: list[list[int]]) -> int | None:
        model = cp_model.CpModel()
        takes = {candidate: model.new_bool_var("") for candidate in sorted(set().union(*at_least_one))}
        for group in at_least_one:
            model.add_bool_or([takes[candidate] for candidate in group])
        for group in at_most_one:
            if len(variables := [takes[candidate] for candidate in group if candidate in takes]) > 1:
                model.add_at_most_one(variables)
        solver = solver_for(self._effort)
        solver.parameters.linearization_level = 2
        solver.parameters.symmetry_level = 0
        solver.parameters.cp_model_probing_level = 0
        if not feasible(solver, model):
            return None
        return sum(1 << candidate for candidate, variable in takes.items() if solver.value(variable))
