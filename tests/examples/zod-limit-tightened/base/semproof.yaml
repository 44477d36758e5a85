version: 1
discover: true
contracts:
  - path: packages/tickets/src/schemas.ts
    kind: zod
