semproof_library(
  DEPENDS gates_config gates_contracts_node gates_crosscheck gates_packages gates_report gates_sources
          gates_traffic_comparison ledgers_changeset ledgers_codes ledgers_openapi ledgers_seed
          ledgers_manifest ledgers_surface validator_causes)
semproof_node_child(zod zod)
semproof_node_child(typescript typescript)
