semproof_tests(DEPENDS gates_config)
