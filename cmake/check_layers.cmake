# cmake -DSOURCE_DIR=... -DTARGETS=file -P check_layers.cmake
#
# Fails if a library depends on a gate, a higher layer or itself, or includes a header of a library that
# it does not depend on. TARGETS sets `libraries`, and `folder_of_X` and `depends_of_X` for each.
cmake_minimum_required(VERSION 3.25)
include("${TARGETS}")

# From the bottom up. Any other folder of gates/ is a gate: one command, on which nothing depends.
set(layers
    "^schemas"
    "^validator/"
    "^ledgers/"
    "^gates/(workspace|report|config|crosscheck)(/|$)"
    "^gates/(packages|traffic)(/|$)"
    "^gates/sources(/|$)"
    "^gates/(contracts|judgement)(/|$)"
    "^gates/evidence(/|$)"
    "^gates/policy(/|$)")
list(LENGTH layers gate_layer)

function(layer_of library variable)
  set(rank 0)
  foreach(layer IN LISTS layers)
    if(folder_of_${library} MATCHES "${layer}")
      break()
    endif()
    math(EXPR rank "${rank} + 1")
  endforeach()
  set(${variable} ${rank} PARENT_SCOPE)
endfunction()

# The innermost library whose folder holds the path.
function(owner_of path variable)
  set(owner "")
  while(path AND NOT owner)
    cmake_path(GET path PARENT_PATH path)
    string(MAKE_C_IDENTIFIER "${path}" name)
    if(name IN_LIST libraries)
      set(owner ${name})
    endif()
  endwhile()
  set(${variable} "${owner}" PARENT_SCOPE)
endfunction()

function(reachable_from library variable)
  set(reached "")
  set(queue ${depends_of_${library}})
  while(queue)
    list(POP_FRONT queue next)
    if(NOT next IN_LIST reached)
      list(APPEND reached ${next})
      list(APPEND queue ${depends_of_${next}})
    endif()
  endwhile()
  set(${variable} "${reached}" PARENT_SCOPE)
endfunction()

foreach(library IN LISTS libraries)
  reachable_from(${library} reached)
  if(library IN_LIST reached)
    message(SEND_ERROR "${library} is in a cycle of dependencies")
  endif()
  layer_of(${library} own_layer)
  foreach(dependency IN LISTS depends_of_${library})
    layer_of(${dependency} other_layer)
    if(other_layer EQUAL gate_layer)
      message(SEND_ERROR "${library} depends on ${dependency}, which is a gate")
    elseif(other_layer GREATER own_layer)
      message(SEND_ERROR "${library} depends on ${dependency}, which is in a higher layer")
    endif()
  endforeach()

  set(folder "${SOURCE_DIR}/${folder_of_${library}}")
  file(GLOB_RECURSE files RELATIVE "${SOURCE_DIR}" "${folder}/*.cpp" "${folder}/*.h")
  foreach(file IN LISTS files)
    owner_of("${file}" owner)
    if(NOT owner STREQUAL library)
      continue()
    endif()
    file(STRINGS "${SOURCE_DIR}/${file}" includes REGEX "^#include \"")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE "^#include \"([^\"]*)\".*" "\\1" header "${line}")
      owner_of("${header}" provider)
      if(NOT provider STREQUAL library AND NOT provider IN_LIST reached
         AND NOT header MATCHES "^semproof/")
        message(SEND_ERROR "${file} includes ${header}, but ${library} does not depend on it")
      endif()
    endforeach()
  endforeach()
endforeach()
