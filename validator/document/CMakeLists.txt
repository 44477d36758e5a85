semproof_library(DEPENDS validator_base LINKS ZLIB::ZLIB PkgConfig::fyaml)
