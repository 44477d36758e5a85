semproof_library(DEPENDS gates_report gates_workspace validator_causes validator_schema
                         validator_finding validator_document)
