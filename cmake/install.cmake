# What `cmake --install` puts in place, and the packages that `cpack` makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS semproof semproof-valijson)
get_target_property(gates semproof SEMPROOF_GATES)
list(TRANSFORM gates PREPEND "${PROJECT_BINARY_DIR}/bin/semproof-")
install(FILES ${gates} TYPE BIN)

if(SEMPROOF_STATIC_LIBRARIES)
  install(DIRECTORY "${SEMPROOF_STATIC_LIBRARIES}/licences" TYPE DOC)
else()
  set_target_properties(semproof PROPERTIES INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/semproof")
  set_target_properties(semproof_shared PROPERTIES INSTALL_RPATH "$ORIGIN/semproof")
  install(TARGETS semproof_shared EXPORT semproof INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY include/ TYPE INCLUDE)
  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/semproof")
  install(EXPORT semproof NAMESPACE semproof:: FILE semproofConfig.cmake DESTINATION "${package}")
  write_basic_package_version_file(semproofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES "${PROJECT_BINARY_DIR}/semproofConfigVersion.cmake" DESTINATION "${package}")
endif()

install(DIRECTORY schemas/ DESTINATION "${CMAKE_INSTALL_DATADIR}/semproof/schemas"
        FILES_MATCHING PATTERN "*.json" PATTERN NOTICE)
# The children that run in Node, and of the compiler what they load: not its programs or translations.
install(DIRECTORY "${SEMPROOF_NODE_HOME}" DESTINATION share/semproof
        REGEX "/node_modules/(\\.bin|typescript/(bin|lib/([a-z][a-z](-[a-z][a-z])?|_?ts[^/]*)))$" EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

# Installs what the program prints when it is given the remaining arguments.
function(semproof_install_output path)
  set(file "${PROJECT_BINARY_DIR}/share/${path}")
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/${folder}")
  list(JOIN ARGN " " arguments)
  install(CODE "execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} \"$<TARGET_FILE:semproof>\" ${arguments}
                                OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_DATADIR}/${folder}")
endfunction()
semproof_install_output(man/man1/semproof.1 manual)
semproof_install_output(bash-completion/completions/semproof completion bash)
semproof_install_output(zsh/vendor-completions/_semproof completion zsh)
semproof_install_output(fish/vendor_completions.d/semproof.fish completion fish)

# With this component, an installed copy of an ordinary build carries the libraries that a system
# may lack, each with its licence.
install(CODE "set(program \"$<TARGET_FILE:semproof>\")
              set(libraries \"${CMAKE_INSTALL_LIBDIR}/semproof\")
              set(documents \"${CMAKE_INSTALL_DOCDIR}\")
              include(\"${PROJECT_SOURCE_DIR}/cmake/bundle_libraries.cmake\")"
        COMPONENT bundle EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The semproof authors")
set(CPACK_PACKAGE_DESCRIPTION "A contract checker for CI gates, pre-commit hooks and releases.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(SEMPROOF_STATIC_LIBRARIES)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "git, libc6 (>= 2.35)")
else()
  set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_SOURCE_DIR}/cmake/package_options.cmake")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # These are run or loaded on first use, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "git, libarchive13, libcurl4, libicu72, libsqlite3-0")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "nodejs (>= 18)")
include(CPack)
