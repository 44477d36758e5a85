semproof_library()

file(GLOB_RECURSE published CONFIGURE_DEPENDS *.json)
semproof_embed(schemas FUNCTION embedded_schemas BASE "${CMAKE_CURRENT_SOURCE_DIR}" FILES ${published})
