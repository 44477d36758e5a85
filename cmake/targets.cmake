# One static library per folder, named after its path: validator/regex is validator_regex.

# Adds every folder below the given ones that has a CMakeLists.txt.
function(semproof_add_folders)
  foreach(root IN LISTS ARGN)
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${root}/CMakeLists.txt")
    list(FILTER lists EXCLUDE REGEX "/tests/examples/")
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory("${folder}")
    endforeach()
  endforeach()
endfunction()

# The current folder's path from the project's root, as a path and as a target name.
macro(semproof_folder_names path_variable name_variable)
  file(RELATIVE_PATH ${path_variable} "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(MAKE_C_IDENTIFIER "${${path_variable}}" ${name_variable})
endmacro()

# The current folder's sources, less those of subfolders that are targets of their own.
function(semproof_folder_sources variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  file(GLOB_RECURSE nested "${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt")
  list(REMOVE_ITEM nested "${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt")
  set(own "")
  foreach(source IN LISTS sources)
    set(is_own TRUE)
    foreach(list IN LISTS nested)
      cmake_path(GET list PARENT_PATH folder)
      cmake_path(IS_PREFIX folder "${source}" is_nested)
      if(is_nested)
        set(is_own FALSE)
      endif()
    endforeach()
    if(is_own)
      list(APPEND own "${source}")
    endif()
  endforeach()
  set(${variable} "${own}" PARENT_SCOPE)
endfunction()

# semproof_library([DEPENDS project-target...] [LINKS third-party-target...])
function(semproof_library)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "DEPENDS;LINKS")
  semproof_folder_names(path name)
  semproof_folder_sources(sources)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME "semproof_${name}"
                                           SEMPROOF_FOLDER "${path}" SEMPROOF_DEPENDS "${arg_DEPENDS}")
  target_include_directories(
    ${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include>")
  target_link_libraries(${name} PUBLIC ${arg_DEPENDS}
                        PRIVATE fmt::fmt Threads::Threads ${CMAKE_DL_LIBS} ${arg_LINKS})
  set_property(GLOBAL APPEND PROPERTY SEMPROOF_LIBRARIES ${name})
endfunction()
