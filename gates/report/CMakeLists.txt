semproof_library(DEPENDS validator_evaluate validator_finding schemas)

set_source_files_properties(render.cpp PROPERTIES COMPILE_DEFINITIONS
                                                  "SEMPROOF_VERSION=\"${PROJECT_VERSION}\"")
