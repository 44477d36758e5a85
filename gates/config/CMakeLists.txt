semproof_library(DEPENDS gates_workspace ledgers_changeset ledgers_envelope ledgers_seed validator_document validator_evaluate
                         validator_finding validator_invariant validator_schema)
