semproof_library(DEPENDS gates_report schemas)

file(GLOB examples CONFIGURE_DEPENDS examples/*.yaml)
semproof_embed(gates_explain FUNCTION embedded_examples BASE "${CMAKE_CURRENT_SOURCE_DIR}" FILES ${examples})
