semproof_folder_sources(sources)
semproof_benchmark(semproof-bench SOURCES ${sources}
                   DEPENDS tools_heap gates_workspace validator_causes validator_fast
                   LINKS simdjson::simdjson)
target_compile_definitions(semproof-bench PRIVATE VALIJSON_USE_EXCEPTIONS=1)
