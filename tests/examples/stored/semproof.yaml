version: 1
contracts:
  - path: order.json
gates:
  - {name: unit, run: "true"}
waivers:
  - {fingerprint: "d0aa9b65f97a", reason: No client sends it.}
