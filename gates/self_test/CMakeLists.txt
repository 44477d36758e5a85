semproof_library(DEPENDS gates_report gates_workspace schemas)

file(GLOB batteries CONFIGURE_DEPENDS batteries/*.yaml)
semproof_embed(gates_self_test FUNCTION embedded_batteries BASE "${CMAKE_CURRENT_SOURCE_DIR}" FILES ${batteries})
