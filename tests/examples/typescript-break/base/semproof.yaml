version: 1
discover: true
contracts:
  - path: packages/api/schemas
    role: input
