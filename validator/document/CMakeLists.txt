semproof_library(LINKS ZLIB::ZLIB PkgConfig::fyaml)
