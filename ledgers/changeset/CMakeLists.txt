semproof_library(DEPENDS validator_document validator_finding LINKS PkgConfig::re2)
