minimum: 6
cases:
  - name: a refused value is breaking
    files: &modes
      two.json: '{"enum": ["merge", "replace"]}'
      one.json: '{"enum": ["merge"]}'
    args: [diff, two.json, one.json]
    exit: 1
  - name: a new value is minor for an input
    files: *modes
    args: [diff, one.json, two.json]
    exit: 0
  - name: a new value is breaking for an output
    files: *modes
    args: [diff, one.json, two.json, --role, output]
    exit: 1
  - name: a refactor is no more than a patch
    files:
      old.json: '{"anyOf": [{"type": "string"}, {"type": "null"}]}'
      new.json: '{"type": ["null", "string"]}'
    args: [diff, old.json, new.json, --allow, patch]
    exit: 0
  - name: a removed schema is breaking
    files:
      old/a.json: '{"type": "string"}'
      old/b.json: '{"type": "string"}'
      new/a.json: '{"type": "string"}'
    args: [diff, old, new]
    exit: 1
    says: schema-removed
  - name: a dangling reference is never a pass
    files:
      a.json: '{"$ref": "#/$defs/absent"}'
    args: [diff, a.json, a.json]
    exit: 2
