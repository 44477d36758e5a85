semproof_library(DEPENDS validator_base validator_unicode LINKS ZLIB::ZLIB PkgConfig::fyaml)
