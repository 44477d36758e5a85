get_property(libraries GLOBAL PROPERTY SEMPROOF_LIBRARIES)
set(description "set(libraries ${libraries})\n")
foreach(library IN LISTS libraries)
  get_target_property(folder ${library} SEMPROOF_FOLDER)
  get_target_property(depends ${library} SEMPROOF_DEPENDS)
  string(APPEND description "set(folder_of_${library} ${folder})\n"
         "set(depends_of_${library} ${depends})\n")
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/targets.cmake" "${description}")

add_test(NAME layers.DependenciesPointOneWay
         COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
                 "-DTARGETS=${CMAKE_CURRENT_BINARY_DIR}/targets.cmake" -P
                 "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake")
