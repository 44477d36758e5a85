if(NOT SEMPROOF_SANITIZE)
  semproof_tests(DEPENDS tools_heap)
endif()
