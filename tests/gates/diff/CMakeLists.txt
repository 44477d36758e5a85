semproof_tests(RUNS_PROGRAM DEPENDS gates_diff)
