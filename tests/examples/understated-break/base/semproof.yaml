version: 1
contracts:
  - path: packages/api/schemas
    role: input
