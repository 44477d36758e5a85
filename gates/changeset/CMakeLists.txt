semproof_library(DEPENDS gates_config gates_report gates_workspace ledgers_changeset
                 validator_document validator_evaluate validator_finding)
