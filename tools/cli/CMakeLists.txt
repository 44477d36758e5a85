# One program runs every command. Called as semproof-<gate>, it runs that gate alone.

semproof_folder_sources(sources)
get_property(libraries GLOBAL PROPERTY SEMPROOF_LIBRARIES)
add_library(tools_cli OBJECT ${sources})
target_link_libraries(tools_cli PUBLIC ${libraries} fmt::fmt)
add_executable(semproof)
set_target_properties(semproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(semproof PRIVATE tools_cli tools_heap)

set(gates ablate audit behavior behaviour changeset check diff docs-drift envelope fence gates generated
          ledger probe record release seed validate)
set_target_properties(semproof PROPERTIES SEMPROOF_GATES "${gates}")
foreach(gate IN LISTS gates)
  add_custom_command(TARGET semproof POST_BUILD
                     COMMAND ln -sf semproof "$<TARGET_FILE_DIR:semproof>/semproof-${gate}" VERBATIM)
endforeach()
