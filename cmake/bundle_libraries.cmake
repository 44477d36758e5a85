# Runs at install time: copies the less common libraries of `program` into the folder `libraries`,
# and their licences into `documents`.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR found
     PRE_INCLUDE_REGEXES "^lib(absl|fmt|fyaml|md|re2|simdjson)" PRE_EXCLUDE_REGEXES ".")
foreach(library IN LISTS found)
  file(INSTALL "${library}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${libraries}" FOLLOW_SYMLINK_CHAIN)
  cmake_path(GET library STEM name)
  file(GLOB licence "/usr/share/doc/${name}-dev/copyright")
  if(licence)
    file(INSTALL "${licence}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${documents}/${name}")
  endif()
endforeach()
