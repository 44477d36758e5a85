version: 1
policy: protocol-kind
contracts:
  - path: packages/spec/schemas
