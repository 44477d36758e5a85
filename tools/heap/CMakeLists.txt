# A sanitizer must see each allocation itself.
add_library(tools_heap INTERFACE)
if(NOT SEMPROOF_SANITIZE)
  target_sources(tools_heap INTERFACE heap.cpp)
endif()
