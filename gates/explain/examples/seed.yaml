seed-added:
  before: {seeds.yaml: &acme "{object: account, records: [{name: Acme}]}"}
  after: {seeds.yaml: "{object: account, records: [{name: Acme}, {name: Globex}]}"}
  run: &diff semproof diff main:seeds.yaml seeds.yaml
  at: seeds.yaml:1

seed-changed:
  before: {seeds.yaml: *acme}
  after: {seeds.yaml: "{object: account, mode: ignore, records: [{name: Acme}]}"}
  run: *diff
  at: seeds.yaml:1

seed-key-changed:
  before: {seeds.yaml: "{object: account, externalId: name, records: [{name: Acme, code: A}]}"}
  after: {seeds.yaml: "{object: account, externalId: code, records: [{name: Acme, code: A}]}"}
  run: *diff
  at: seeds.yaml:1

seed-duplicates:
  after: {seeds.yaml: &inserts "{object: account, mode: insert, records: [{name: Acme}]}"}
  run: &check semproof seed check seeds.yaml
  at: seeds.yaml:1

seed-field:
  after:
    objects.yaml: "[{name: account, fields: {name: {type: text}, tier: {type: text}}}]"
    seeds.yaml: "{object: account, records: [{name: Acme, teir: gold}]}"
  run: &with-objects semproof seed check seeds.yaml --objects objects.yaml
  at: seeds.yaml:1

seed-key:
  after: {seeds.yaml: "{object: account, records: [{name: Acme}, {name: Acme}]}"}
  run: *check
  at: seeds.yaml:1

seed-load-error:
  after:
    objects.yaml: &tasks |
      - name: task
        fields: {name: {type: text}, status: {type: text}}
        validations: [{type: state_machine, field: status, transitions: {open: [done], done: []}}]
    rows.yaml: "{task: [{id: t1, name: Call, status: done}]}"
    seeds.yaml: "{object: task, records: [{name: Call, status: open}]}"
  run: &plan semproof seed plan seeds.yaml --objects objects.yaml --rows rows.yaml
  at: seeds.yaml:1

seed-mode-refused:
  after:
    semproof.yaml: "{version: 1, seeds: {path: seeds.yaml, modes: [upsert, ignore]}}"
    seeds.yaml: *inserts
  run: *check
  at: seeds.yaml:1

seed-order:
  after: {seeds.yaml: "{object: account, dependsOn: [account], records: [{name: Acme}]}"}
  run: *check
  at: seeds.yaml:1

seed-overwrite:
  after:
    objects.yaml: "[{name: invoice, fields: {name: {type: text}, status: {type: text}}}]"
    rows.yaml: "{invoice: [{id: i1, name: March, status: overdue}]}"
    seeds.yaml: "{object: invoice, records: [{name: March, status: partial}]}"
  run: *plan
  at: seeds.yaml:1

seed-reference:
  after:
    objects.yaml: |
      - {name: account, fields: {name: {type: text}}}
      - {name: task, fields: {name: {type: text}, account: {type: lookup, reference: account}}}
    seeds.yaml: |
      - {object: account, env: [dev], records: [{name: Acme}]}
      - {object: task, records: [{name: Call, account: Acme}]}
  run: *with-objects
  at: seeds.yaml:2

seed-shape:
  after: {seeds.yaml: "{object: account, rows: []}"}
  run: *check
  at: seeds.yaml:1

seed-state-undeclared:
  after:
    objects.yaml: *tasks
    seeds.yaml: "{object: task, records: [{name: Call, status: archived}]}"
  run: *with-objects
  at: seeds.yaml:1

seed-unevaluated:
  after:
    objects.yaml: "[{name: task, fields: {name: {type: text}, owner: {type: text}}}]"
    seeds.yaml: "{object: task, records: [{name: Call, owner: {dialect: cel, source: os.user.id}}]}"
  run: semproof seed plan seeds.yaml --objects objects.yaml
  at: seeds.yaml:1

seed-value:
  after:
    objects.yaml: |
      - name: account
        fields: {name: {type: text}, tier: {type: select, options: [free, gold]}}
    seeds.yaml: "{object: account, records: [{name: Acme, tier: platinum}]}"
  run: *with-objects
  at: seeds.yaml:1
