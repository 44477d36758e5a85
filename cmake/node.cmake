# The programs that run in Node, and the pinned compiler that they load. All of it is laid out in
# share/semproof/node of the build, as it is in an installed copy.

find_program(SEMPROOF_NODE NAMES node nodejs REQUIRED)
find_program(SEMPROOF_NPM npm REQUIRED)

set(SEMPROOF_NODE_SOURCE "${PROJECT_SOURCE_DIR}/gates/contracts/node")
set(SEMPROOF_NODE_HOME "${PROJECT_BINARY_DIR}/share/semproof/node")
set(SEMPROOF_NODE_COMPILER "${SEMPROOF_NODE_HOME}/node_modules/typescript/package.json")

# npm installs the compiler for the npm package, and must install the same one.
file(READ "${SEMPROOF_NODE_SOURCE}/package.json" children_manifest)
string(JSON pinned GET "${children_manifest}" dependencies typescript)
string(JSON depended_on GET "${manifest}" dependencies typescript)
if(NOT pinned STREQUAL depended_on)
  message(FATAL_ERROR "package.json asks for TypeScript ${depended_on}, and the children for ${pinned}")
endif()

add_custom_command(
  OUTPUT "${SEMPROOF_NODE_COMPILER}"
  DEPENDS "${SEMPROOF_NODE_SOURCE}/package.json" "${SEMPROOF_NODE_SOURCE}/package-lock.json"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${SEMPROOF_NODE_HOME}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${SEMPROOF_NODE_SOURCE}/package.json"
          "${SEMPROOF_NODE_SOURCE}/package-lock.json" "${SEMPROOF_NODE_HOME}"
  COMMAND "${SEMPROOF_NPM}" ci --prefix "${SEMPROOF_NODE_HOME}" --loglevel=error --ignore-scripts
          --no-audit --no-fund --prefer-offline
  COMMAND "${CMAKE_COMMAND}" -E touch "${SEMPROOF_NODE_COMPILER}"
  COMMENT "Installing the TypeScript compiler"
  VERBATIM)
add_custom_target(node_compiler DEPENDS "${SEMPROOF_NODE_COMPILER}")

# semproof_node_child(NAME [FOLDER])
#
# Turns the TypeScript below FOLDER/child, or below child/, into JavaScript that `node::run_child`
# knows as NAME, whenever the current folder's library is built. Checking the types is tools/lint's
# job.
function(semproof_node_child child)
  semproof_folder_names(path library)
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${ARGN} child OUTPUT_VARIABLE root)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/*.ts")
  set(folder "${SEMPROOF_NODE_HOME}/${child}")
  add_custom_command(
    OUTPUT "${folder}/main.js"
    DEPENDS ${sources} "${SEMPROOF_NODE_COMPILER}"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}"
    COMMAND "${SEMPROOF_NODE}" "${SEMPROOF_NODE_HOME}/node_modules/typescript/lib/tsc.js"
            --ignoreConfig --noCheck --noResolve --lib es5 --isolatedModules --module commonjs
            --target es2022 --rootDir "${root}" --outDir "${folder}"
            ${sources}
    COMMENT "Compiling the Node child ${child}"
    VERBATIM)
  add_custom_target(node_child_${child} DEPENDS "${folder}/main.js")
  add_dependencies(node_child_${child} node_compiler)
  add_dependencies(${library} node_child_${child})
endfunction()
