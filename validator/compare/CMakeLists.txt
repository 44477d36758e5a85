semproof_library(DEPENDS validator_document validator_evaluate validator_format validator_regex
                 validator_schema)
