# Language level, warnings, optimisation and the tools that speed a build up.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The same objects make the program and the shared library, which exports only the public header.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# -O3 costs build time and gains nothing on this branch-heavy code.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initialisers that leave members at their defaults are this project's idiom. The other
# two fire inside libstdc++ 12's own std::string and std::optional when they are inlined.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # The second fires inside libstdc++ 12's std::stable_sort.
  add_compile_options(-Wno-missing-designated-field-initializers -Wno-deprecated-declarations)
endif()
if(SEMPROOF_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  add_compile_options("-fsanitize=${SEMPROOF_SANITIZE}" -fno-sanitize-recover=all)
  add_link_options("-fsanitize=${SEMPROOF_SANITIZE}")
endif()
if(SEMPROOF_WERROR)
  add_compile_options(-Werror)
endif()

find_program(SEMPROOF_CCACHE ccache)
if(SEMPROOF_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${SEMPROOF_CCACHE}")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld SEMPROOF_HAS_LLD)
if(SEMPROOF_HAS_LLD)
  add_link_options(-fuse-ld=lld)
endif()
