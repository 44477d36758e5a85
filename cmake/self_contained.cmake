# The program that needs nothing but glibc. SEMPROOF_STATIC_LIBRARIES is a folder that
# tools/packaging/static-libraries has filled.

# semproof_static(TARGET LIBRARIES name... [DEFINITIONS definition...])
function(semproof_static target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;DEFINITIONS")
  list(TRANSFORM arg_LIBRARIES REPLACE ".+" "${SEMPROOF_STATIC_LIBRARIES}/lib/lib\\0.a")
  add_library(${target} INTERFACE IMPORTED)
  target_link_libraries(${target} INTERFACE ${arg_LIBRARIES})
  target_compile_definitions(${target} INTERFACE ${arg_DEFINITIONS})
endfunction()

# The definitions are those of an ordinary build, so that the compiler's cache serves both.
semproof_static(fmt::fmt LIBRARIES fmt DEFINITIONS FMT_SHARED)
semproof_static(simdjson::simdjson LIBRARIES simdjson DEFINITIONS SIMDJSON_THREADS_ENABLED=1)
semproof_static(ZLIB::ZLIB LIBRARIES z)
semproof_static(PkgConfig::re2 LIBRARIES re2)
semproof_static(PkgConfig::pcre2 LIBRARIES pcre2-8)
semproof_static(PkgConfig::fyaml LIBRARIES fyaml)
semproof_static(PkgConfig::md LIBRARIES md)
# What an ordinary build loads on first use.
semproof_static(loaded_libraries LIBRARIES archive curl ssl crypto icuuc icudata sqlite3 z)

if(CMAKE_CROSSCOMPILING)
  # Debian keeps curl's headers in a folder of the machine's own architecture.
  list(APPEND CMAKE_INCLUDE_PATH "${SEMPROOF_STATIC_LIBRARIES}/include")
endif()

# Call it once all targets exist.
function(semproof_link_everything_in)
  get_property(libraries GLOBAL PROPERTY SEMPROOF_LIBRARIES)
  foreach(library IN LISTS libraries)
    get_target_property(sources ${library} SOURCES)
    foreach(source IN LISTS sources)
      file(STRINGS "${source}" loads REGEX "^#include \"validator/base/shared_library.h\"")
      if(loads)
        set_property(SOURCE "${source}" TARGET_DIRECTORY ${library} APPEND
                     PROPERTY COMPILE_DEFINITIONS SEMPROOF_LINKED_IN)
        target_link_libraries(${library} PRIVATE loaded_libraries)
      endif()
    endforeach()
  endforeach()

  foreach(program semproof semproof-valijson)
    target_sources(${program} PRIVATE "${PROJECT_SOURCE_DIR}/tools/packaging/older_glibc.cpp")
    target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections
                                           LINKER:--as-needed)
  endforeach()
endfunction()
