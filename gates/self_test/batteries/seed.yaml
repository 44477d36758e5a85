minimum: 3
cases:
  - name: a first load inserts
    files: &files
      objects.json: '[{"name": "account", "fields": {"name": {"type": "text"}}}]'
      good.yaml: '{object: account, records: [{name: Acme}]}'
      rows.yaml: '{object: account, rows: []}'
      field.yaml: '{object: account, records: [{name: Acme, tier: gold}]}'
    args: [seed, plan, good.yaml, --objects, objects.json]
    exit: 0
    says: 1 to insert
  - {name: an unknown key fails, files: *files, args: [seed, check, rows.yaml], exit: 1, says: seed-shape}
  - {name: a refused row fails, files: *files, args: [seed, plan, field.yaml, --objects, objects.json], exit: 1, says: seed-load-error}
