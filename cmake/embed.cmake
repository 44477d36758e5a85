# semproof_embed(TARGET FUNCTION name BASE folder FILES file...)
#
# Defines `std::span<const semproof::EmbeddedFile> semproof::name()` in TARGET: the files, named by
# their paths from BASE. The assembler's .incbin reads them, so even large ones compile at once.
function(semproof_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION;BASE" "FILES")
  list(SORT arg_FILES)
  set(assembly "")
  set(declarations "")
  set(rows "")
  set(count 0)
  foreach(file IN LISTS arg_FILES)
    file(RELATIVE_PATH name "${arg_BASE}" "${file}")
    set(symbol "semproof_${arg_FUNCTION}_${count}")
    string(APPEND assembly
           "    LABEL(\"${symbol}\") \".incbin \\\"${file}\\\"\\n\" LABEL(\"${symbol}_end\") \".byte 0\\n\"\n")
    # Hidden, since on arm64 a local label that is reached through the offset table loses its offset.
    string(APPEND declarations
           "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    # A compiler cache cannot see what .incbin reads, so the source changes with each file.
    file(SHA1 "${file}" digest)
    string(APPEND declarations "static_assert(true, \"${digest}\");\n")
    string(APPEND rows "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR count "${count} + 1")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${arg_FUNCTION}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded_files.cpp.in" "${source}" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_FILES})
  target_sources(${target} PRIVATE "${source}")
  # Link-time optimisation would part the assembly from the code that names its labels.
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -fno-lto)
endfunction()
