code-added:
  before: {codes.yaml: "codes: [EXPIRED]"}
  after: {codes.yaml: "codes: [EXPIRED, REVOKED]"}
  run: &diff semproof diff main:codes.yaml codes.yaml
  at: codes.yaml:1

code-removed:
  before: {codes.yaml: "codes: [EXPIRED, REVOKED]"}
  after: {codes.yaml: "codes: [EXPIRED]"}
  run: *diff
  at: codes.yaml:1

code-renumbered:
  before: {codes.ts: "export enum Fault { TORN, FULL }"}
  after: {codes.ts: "export enum Fault { UNKNOWN, TORN, FULL }"}
  run: &diff-source semproof diff main:codes.ts#Fault codes.ts#Fault
  at: codes.ts:1

code-renamed:
  before: {codes.ts: "export enum Fault { TORN = 1001 }"}
  after: {codes.ts: "export enum Fault { RIPPED = 1001 }"}
  run: *diff-source
  at: codes.ts:1

code-status-changed:
  before: {codes.yaml: "codes: [{code: EXPIRED, statuses: [401]}]"}
  after: {codes.yaml: "codes: [{code: EXPIRED, statuses: [403]}]"}
  run: *diff
  at: codes.yaml:1

code-reworded:
  before: {codes.yaml: "codes: [{code: EXPIRED, description: The token expired.}]"}
  after: {codes.yaml: "codes: [{code: EXPIRED, description: The session expired.}]"}
  run: *diff
  at: codes.yaml:1

code-moved:
  before: {codes.yaml: "owners: {auth: [EXPIRED]}"}
  after: {codes.yaml: "owners: {core: [EXPIRED]}"}
  run: *diff
  at: codes.yaml:1

code-malformed:
  after: {codes.yaml: "codes: [tokenExpired]"}
  run: &check semproof ledger check codes.yaml
  at: codes.yaml:1

owner-malformed:
  after: {codes.yaml: "owners: {Shop API: [EXPIRED]}"}
  run: *check
  at: codes.yaml:1

code-repeated:
  after: {codes.yaml: "owners: {auth: [EXPIRED, EXPIRED]}"}
  run: *check
  at: codes.yaml:1

code-number-shared:
  after: {codes.ts: "export enum Fault { TORN = 1001, FULL, LATE = 1002 }"}
  run: semproof ledger check codes.ts#Fault
  at: codes.ts:1

code-standard:
  after:
    codes.yaml: |
      standard: [TIMEOUT]
      owners: {auth: [TIMEOUT]}
  run: *check
  at: codes.yaml:2

code-synonym:
  after:
    codes.yaml: |
      standard: [RESOURCE_NOT_FOUND]
      owners: {auth: [NOT_FOUND]}
  run: *check
  at: codes.yaml:2

ledger-waiver-invalid:
  after:
    codes.yaml: |
      standard: [RESOURCE_NOT_FOUND]
      synonymWaivers: [{code: NOT_FOUND, shadows: RESOURCE_NOT_FOUND, reason: shipped}]
  run: *check
  at: codes.yaml:2

code-unregistered:
  after:
    codes.yaml: "codes: [EXPIRED]"
    src/login.ts: 'throw { code: late ? "EXPIRED" : "REVOKED" };'
  run: &check-sources semproof ledger check codes.yaml --sources src
  at: src/login.ts:1

code-unused:
  after:
    codes.yaml: "codes: [EXPIRED, REVOKED]"
    src/login.ts: 'throw { code: "EXPIRED" };'
  run: *check-sources
  at: codes.yaml:1

code-casing:
  after:
    codes.yaml: "codes: [TOKEN_EXPIRED]"
    src/login.ts: 'throw { code: "token_expired" };'
  run: *check-sources
  at: src/login.ts:1

code-provenance:
  after:
    codes.yaml: "owners: {auth: [EXPIRED]}"
    src/package.json: '{"name": "shop"}'
    src/login.ts: 'throw { code: "EXPIRED" };'
  run: *check-sources
  at: src/login.ts:1

code-unresolved:
  after:
    codes.yaml: "codes: [EXPIRED]"
    src/login.ts: "throw { code: codeFor(error) };"
  run: *check-sources
  at: src/login.ts:1
