semproof_library(DEPENDS schemas validator_document validator_format validator_regex
                         validator_schema)
