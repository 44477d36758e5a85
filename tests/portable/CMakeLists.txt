# What other systems than Linux run. The linker takes this copy of system.cpp before the library's.
add_library(portable_system OBJECT "${PROJECT_SOURCE_DIR}/gates/workspace/system.cpp")
target_compile_definitions(portable_system PRIVATE SEMPROOF_PORTABLE)
target_link_libraries(portable_system PUBLIC gates_workspace)

semproof_tests(DEPENDS portable_system)

add_executable(semproof-portable)
set_target_properties(semproof-portable PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(semproof-portable PRIVATE portable_system tools_cli)
add_dependencies(semproof-portable semproof)
add_test(NAME portable_test.EveryGatePassesItsSelfTest COMMAND semproof-portable --self-test)
