add_executable(semproof-valijson main.cpp)
set_target_properties(semproof-valijson PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_include_directories(semproof-valijson PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(semproof-valijson PRIVATE VALIJSON_USE_EXCEPTIONS=1)
# It is never on a hot path, and is by far the slowest file to optimise.
target_compile_options(semproof-valijson PRIVATE -O0 -fno-sanitize=all)
add_dependencies(semproof semproof-valijson)
