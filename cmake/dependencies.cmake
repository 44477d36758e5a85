# Every third-party library, from the system. tools/packages.txt names their Debian packages.
#
# libcurl, libarchive, ICU and SQLite are loaded on first use, so only their headers are needed here.

find_package(Threads REQUIRED)

if(SEMPROOF_STATIC_LIBRARIES)
  include("${CMAKE_CURRENT_LIST_DIR}/self_contained.cmake")
else()
  find_package(PkgConfig REQUIRED)
  find_package(fmt REQUIRED) # fmt::fmt
  find_package(simdjson REQUIRED) # simdjson::simdjson
  find_package(ZLIB REQUIRED) # ZLIB::ZLIB
  pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2) # PkgConfig::re2
  pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8) # PkgConfig::pcre2
  pkg_check_modules(fyaml REQUIRED IMPORTED_TARGET libfyaml) # PkgConfig::fyaml
  pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd) # PkgConfig::md
endif()

foreach(
  header
  rapidjson/reader.h
  boost/multiprecision/cpp_int.hpp
  toml++/toml.h
  valijson/validator.hpp
  nlohmann/json.hpp
  CLI/CLI.hpp
  xxhash.h
  curl/curl.h
  archive.h
  unicode/uchar.h
  sqlite3.h)
  string(MAKE_C_IDENTIFIER "SEMPROOF_HEADER_${header}" variable)
  find_path(${variable} ${header} REQUIRED)
  mark_as_advanced(${variable})
  include_directories(SYSTEM "${${variable}}")
endforeach()
