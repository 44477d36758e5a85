semproof_tests(RUNS_PROGRAM)

# The tests' repositories link to this node_modules.
set(libraries "${PROJECT_BINARY_DIR}/tests/zod-libraries")
add_custom_command(
  OUTPUT "${libraries}/node_modules/zod/package.json"
  DEPENDS package.json package-lock.json
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${libraries}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/package.json"
          "${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json" "${libraries}"
  COMMAND "${SEMPROOF_NPM}" ci --prefix "${libraries}" --loglevel=error --ignore-scripts --no-audit
          --no-fund --prefer-offline
  COMMAND "${CMAKE_COMMAND}" -E touch "${libraries}/node_modules/zod/package.json"
  COMMENT "Installing Zod for the tests"
  VERBATIM)
add_custom_target(zod_libraries DEPENDS "${libraries}/node_modules/zod/package.json")
add_dependencies(gates_contracts_zod_test zod_libraries)
