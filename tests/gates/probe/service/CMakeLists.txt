add_executable(orders-server main.cpp orders.cpp)
set_target_properties(orders-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(orders-server PRIVATE ledgers_traffic fmt::fmt)
