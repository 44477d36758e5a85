# A toolchain file: builds for Linux on arm64 with Debian's cross compiler.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
# `char` is signed on x86-64, where the tests run, and unsigned here by default.
set(CMAKE_CXX_FLAGS_INIT "-fsigned-char -Wno-psabi")
