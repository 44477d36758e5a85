semproof_benchmark(semproof-bare-parse SOURCES main.cpp LINKS simdjson::simdjson)
