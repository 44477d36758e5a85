semproof_library(LINKS PkgConfig::md)
