semproof_tests(RUNS_PROGRAM LINKS sqlite3)
