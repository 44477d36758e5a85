add_library(semproof_shared SHARED semproof.cpp)
add_library(semproof::semproof ALIAS semproof_shared)
set_target_properties(
  semproof_shared
  PROPERTIES OUTPUT_NAME semproof EXPORT_NAME semproof SOVERSION 1 CXX_VISIBILITY_PRESET default
             LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_compile_features(semproof_shared PUBLIC cxx_std_20)
target_include_directories(semproof_shared PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(semproof_shared PRIVATE gates_validate fmt::fmt)
if(NOT APPLE)
  target_link_options(semproof_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
