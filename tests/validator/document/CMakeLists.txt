semproof_tests(DEPENDS tests_random)
