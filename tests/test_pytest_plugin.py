"""The plugin, as it behaves in a user's own suite."""

from tests.support import EXAMPLES


def test_one_assertion_passes_a_sound_technique_and_shows_a_faulty_ones_counterexample(pytester):
    pytester.makepyfile(
        xy_wing=(EXAMPLES / "xy_wing.py").read_text(),
        careless=(EXAMPLES / "careless_x_wing.py").read_text(),
        test_mine="""
        from careless import careless_x_wing
        from xy_wing import xy_wing

        def test_sound(assert_sound):
            assert_sound(xy_wing)

        def test_faulty(assert_sound):
            assert_sound(careless_x_wing)

        def test_silent(assert_sound):
            assert_sound(lambda state: [], limit=1)

        def test_hunted(assert_survives_hunt):
            assert_survives_hunt(careless_x_wing, seconds=60)
        """,
    )
    result = pytester.runpytest_subprocess("--sudoku-limit", "30")
    result.assert_outcomes(passed=1, failed=3)
    result.stdout.fnmatch_lines(
        [
            "*test_faulty*",
            "careless_x_wing is faulty on *",
            "Witness:",
            "*| sudoku-verifier check -",
            "*test_silent*",
            "*never fired: <lambda>",
            "*test_hunted*",
            "careless_x_wing is faulty on *",
        ]
    )


def test_it_loads_no_solver_until_it_is_used(pytester):
    pytester.makepyfile("""
        import sys

        def test_quiet(pytestconfig):
            assert "verifier.pytest_plugin" in sys.modules
            assert not {"pysat", "ortools", "verifier.checker", "techniques"} & set(sys.modules)
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
