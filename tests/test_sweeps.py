from itertools import product

from sweeps import sweep


def test_a_sweep_keeps_every_case_and_usually_runs_each_value_once():
    cases = [case for case in product("abcde", range(3)) if case != ("a", 0)]
    marked = sweep(cases)
    usual = [case.values for case in marked if not case.marks]
    assert [case.values for case in marked] == cases
    assert sorted(letter for letter, _ in usual) == list("abcde")
    assert {number for _, number in usual} == {0, 1, 2}
