version: 1
contracts:
  - path: packages/api/traffic.har
