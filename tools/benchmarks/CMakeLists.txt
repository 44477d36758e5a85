semproof_folder_sources(sources)
semproof_benchmark(semproof-bench SOURCES ${sources}
                   DEPENDS tools_heap gates_workspace validator_causes validator_fast)
add_dependencies(semproof-bench semproof-bare-parse)
target_compile_definitions(semproof-bench PRIVATE VALIJSON_USE_EXCEPTIONS=1)
