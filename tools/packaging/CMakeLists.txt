# For the linter; cmake/self_contained.cmake adds the file to the programs that need it.
add_library(older_glibc OBJECT EXCLUDE_FROM_ALL older_glibc.cpp)
