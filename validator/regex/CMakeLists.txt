semproof_library(DEPENDS validator_document validator_unicode LINKS PkgConfig::re2 PkgConfig::pcre2)
