# The runs whose results the releases in this folder have promised. Add cases; change none.
# A case starts from an `example`, or from `files`. With `then`, those are committed to main, and
# `then` is the branch's work. A file given as a mapping or a list is written as JSON.
# Each of `runs` is a command line, split at spaces.

understated-break:
  example: understated-break
  runs:
    - check
    - check --declared minor
    - diff main:packages/api/schemas packages/api/schemas --role output
    - diff main:packages/api/schemas packages/api/schemas --shard 1/1
    - changeset status
    - changeset write --summary Rename.
key-added: {example: key-added, runs: [check]}
meaning-changed: {example: meaning-changed, runs: [check]}
invariant-restored: {example: invariant-restored, runs: [check, envelope packages/api/traffic.har]}
refusal-to-success: {example: refusal-to-success, runs: [check]}
seed-replay:
  example: seed-replay
  runs: [seed check seeds.yaml, seed plan seeds.yaml --objects objects.yaml --rows rows.json --env prod]

schemas:
  files:
    old/order.json:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      required: [sku]
      $defs: {size: {type: integer, maximum: 900}}
      properties:
        sku: {type: string, pattern: "^[a-z]+$"}
        mode: {enum: [merge, replace], default: merge}
        width: {$ref: "#/$defs/size"}
        height: {$ref: "#/$defs/size"}
        note: {type: string, description: Free text}
        day: {type: string}
        count: {type: string}
        wrap: {type: string}
        paper: {type: string, enum: [plain, foil]}
        timeout: {type: number}
        legacy: {type: string}
        unit: {const: metric}
        blob: {type: string, contentEncoding: base64}
        tags: {type: array, contains: {type: number}}
        closed: {type: object}
        opened: {type: object, additionalProperties: false}
        source: {type: object, anyOf: [{required: [id]}, {required: [url]}]}
        target: {type: object, anyOf: [{required: [id]}]}
        ship: {type: object}
    new/order.json:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      required: [mode]
      $defs: {size: {type: integer, maximum: 500}}
      properties:
        sku: {type: string, pattern: "^[a-f]+$"}
        mode: {enum: [merge, append], default: append}
        width: {$ref: "#/$defs/size"}
        height: {$ref: "#/$defs/size"}
        note: {type: string, description: Any text}
        day: {type: string, format: date}
        count: {type: integer}
        wrap: {type: string, enum: [box, bag]}
        paper: {type: string}
        legacy: false
        unit: {enum: [metric]}
        blob: {type: string, contentEncoding: base32}
        tags: {type: array, contains: {type: integer}}
        closed: {type: object, additionalProperties: false}
        opened: {type: object}
        source: {type: object, anyOf: [{required: [id]}]}
        target: {type: object, anyOf: [{required: [id]}, {required: [url]}]}
        ship: {type: object, if: {required: [air]}, then: {required: [weight]}}
        gift: {type: boolean}
    old/refund.json: {type: string}
    old/data.json: [1]
    new/data.json: [2]
    new/return.json: {type: integer}
    old/unit.json: {anyOf: [{type: string}, {type: "null"}]}
    new/unit.json: {type: ["null", string]}
    old/package.json: {name: api, version: 1.4.0}
    new/package.json: {name: api, version: 1.5.0}
  runs:
    - diff old new --check-version
    - diff old/order.json new/order.json --role output --strict

openapi:
  files:
    old.json:
      openapi: 3.1.0
      info: {title: Parcels, version: 1.4.0}
      servers: [{url: /v1}]
      components:
        securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
        schemas: {Parcel: {type: object, required: [id], properties: {id: {type: string}, state: {enum: [open]}}}}
      paths:
        /parcels:
          get:
            summary: List
            parameters:
              - {name: zone, in: query, schema: {type: string}}
              - {name: limit, in: query, schema: {type: integer, maximum: 100}}
              - {name: id, in: query, schema: {type: array, items: {type: string}}}
            responses:
              "200":
                description: Parcels
                content:
                  application/json: {schema: {$ref: "#/components/schemas/Parcel"}}
                  application/xml: {schema: {type: string}}
              "404": {description: None}
          post:
            requestBody: {content: {application/json: {schema: {type: object}}}}
            responses: {"201": {description: Made}}
          delete:
            responses: {"204": {description: Gone}}
    new.json:
      openapi: 3.1.0
      info: {title: Parcels, version: 1.5.0}
      servers: [{url: /v2}]
      components:
        securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
        schemas: {Parcel: {type: object, properties: {id: {type: string}, state: {enum: [open, lost]}}}}
      paths:
        /parcels:
          get:
            summary: List all
            parameters:
              - {name: limit, in: query, required: true, schema: {type: integer, maximum: 50}}
              - {name: id, in: query, explode: false, schema: {type: array, items: {type: string}}}
              - {name: sort, in: query, schema: {type: string}}
            responses:
              "200":
                description: Parcels
                content:
                  application/json: {schema: {$ref: "#/components/schemas/Parcel"}}
                  text/csv: {schema: {type: string}}
              "409": {description: Busy}
          post:
            deprecated: true
            security: [{key: []}]
            requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
            responses: {"201": {description: Made}}
          put:
            responses: {"204": {description: Done}}
  runs: [diff old.json new.json --check-version --today 2026-01-01]

ledgers:
  files:
    old.json: {owners: {auth: [{code: EXPIRED, statuses: [401]}, REVOKED, LOCKED], web: [BUSY]}}
    new.json: {owners: {auth: [{code: EXPIRED, statuses: [403]}, BANNED], web: [BUSY, LOCKED]}}
    synonym.json: {standard: [RESOURCE_NOT_FOUND], owners: {api: [NOT_FOUND, badCase]}}
    src/a.ts: "throw { code: 'UNHEARD_OF' };"
    old/api-surface/root.json: {entry: ., exports: [Order (type), Refund (type)]}
    new/api-surface/root.json: {entry: ., exports: [Order (type), Return (type)]}
  runs:
    - diff old.json new.json
    - diff old new
    - ledger check synonym.json
    - ledger check new.json --sources src

seeds:
  files:
    objects.json: [{name: account, fields: {name: {type: text}, code: {type: text}}}]
    old.json: {object: account, mode: upsert, externalId: name, records: [{name: Acme, code: a}]}
    new.json: {object: account, mode: insert, externalId: code, records: [{name: Acme, code: a}, {name: Bolt, code: b}]}
    rows.json: {object: account, rows: []}
    field.json: {object: account, records: [{name: Acme, tier: gold}]}
  runs:
    - diff old.json new.json
    - seed check rows.json
    - seed plan field.json --objects objects.json

recordings:
  files:
    old.har:
      log:
        entries:
          - {request: {method: GET, url: /a}, response: {status: 422}}
          - {request: {method: GET, url: /b}, response: {status: 200}}
          - {request: {method: GET, url: /c}, response: {status: 200}}
          - {request: {method: GET, url: /d}, response: {status: 404}}
          - {request: {method: GET, url: /gone}, response: {status: 200}}
          - request: {method: GET, url: /e}
            response: {status: 200, content: {mimeType: application/json, text: '{"hint": "x", "size": 1, "total": 3}'}}
    new.har:
      log:
        entries:
          - {request: {method: GET, url: /a}, response: {status: 200}}
          - {request: {method: GET, url: /b}, response: {status: 400}}
          - {request: {method: GET, url: /c}, response: {status: 201}}
          - {request: {method: GET, url: /d}, response: {status: 410}}
          - request: {method: GET, url: /e}
            response: {status: 200, content: {mimeType: application/json, text: '{"size": "1", "total": 4, "more": true}'}}
    bare.json: {success: true}
    batch.json: {success: true, total: 2, succeeded: 1, failed: 0, results: [{success: true, index: 1}]}
    scenario.yaml: [{name: a, path: /a}]
  runs:
    - behaviour old.har new.har
    - envelope bare.json batch.json
    - record scenario.yaml --dry-run -o out.har

documents:
  files:
    schema.json: {type: object, properties: {count: {type: integer}, day: {format: date}}}
    wrong.json: {count: many}
    lines.jsonl: "{\"count\": 1}\n{\"count\": 1.5}\n"
    twice.json: '{"count": 1, "count": 2}'
    broken.json: '{"count": 1,}'
  runs:
    - validate --schema schema.json wrong.json lines.jsonl twice.json broken.json
    - validate --schema schema.json wrong.json --shard 1/2 --report json=1.json
    - merge 1.json
    - explain value-refused

changesets:
  files:
    level.md: "---\napi: feature\n---\nAdd refunds.\n"
    line.md: "---\napi: minor\n---\nAdd refunds.\n\nClause-②: YES\n"
  runs: [changeset lint level.md line.md]

branch:
  files:
    package.json: {name: root, private: true, workspaces: ["p/*"]}
    .changeset/config.json: {}
    .changeset/pending.md: "---\nweb: major\n---\nDrop the old page.\n"
    semproof.yaml: {version: 1, contracts: [{path: "p/*/s"}]}
    p/api/package.json: {name: api, version: 1.2.0}
    p/api/s/a.json: {enum: [1, 2]}
    p/web/package.json: {name: web, version: 1.2.0}
    p/web/s/a.json: {enum: [3, 4]}
    p/cli/package.json: {name: cli, version: 1.2.0}
    p/cli/s/a.json: {type: string, title: One}
    p/own/package.json: {name: own, private: true}
    p/own/s/a.json: {enum: [5, 6]}
    p/old/package.json: {name: old, version: 1.0.0}
    p/old/s/a.json: {enum: [7]}
  then:
    semproof.yaml:
      version: 1
      policy: semver
      contracts: [{path: "p/*/s"}]
      waivers: [{fingerprint: "ee6b3b2f5558", reason: No client sends it., expires: "2020-01-01"}]
    .changeset/pending.md: "---\nweb: patch\n---\nDrop the old page.\n"
    .changeset/mine.md: "---\ncli: major\nnobody: patch\n---\nReword.\n"
    p/api/s/a.json: {enum: [1]}
    p/cli/s/a.json: {type: string, title: Two}
    p/own/s/a.json: {enum: [5]}
  runs: [check, check --base nowhere]

gates:
  files:
    semproof.yaml:
      version: 1
      gates:
        - {name: red, run: "false", paths: [source]}
        - {name: blind, run: exit 3}
        - {name: lost, run: "true", paths: [nowhere]}
      generated: [{run: cp source copy, paths: copy}]
    source: one
    copy: one
    codes.json: {codes: [OLD]}
    s.json: {properties: {cacheTtl: {type: number}}}
    page.md: "Set `cacheTtl`.\n"
  then:
    source: two
    codes.json: {codes: [OLD, NEW]}
    s.json: {properties: {cacheTtl: {type: integer}}}
    ran: ""
  runs:
    - gates list
    - gates run
    - gates reconcile --ran ran
    - generated
    - docs-drift
    - fence --within source --no-new-codes
    - ablate --file copy --anchor one --replacement uno -- true
