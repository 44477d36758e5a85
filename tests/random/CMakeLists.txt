add_library(tests_random STATIC generator.cpp)
target_link_libraries(tests_random PUBLIC validator_document PRIVATE fmt::fmt)
