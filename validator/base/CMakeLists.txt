semproof_library()
