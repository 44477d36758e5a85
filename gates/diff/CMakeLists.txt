semproof_library(DEPENDS gates_behaviour gates_config gates_seed gates_crosscheck gates_report gates_workspace ledgers_changeset ledgers_codes ledgers_openapi ledgers_surface validator_causes validator_schema
                         validator_finding validator_document)
