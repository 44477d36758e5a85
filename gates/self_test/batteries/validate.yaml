minimum: 4
cases:
  - name: an exact multiple is valid
    files: &files
      s.json: '{"multipleOf": 0.01, "type": "number"}'
      broken.json: '{"type": 12}'
      good.json: '19.99'
      bad.jsonl: "1\n0.001\n"
    args: [validate, --schema, s.json, good.json]
    exit: 0
  - {name: a bad line fails, files: *files, args: [validate, --schema, s.json, bad.jsonl], exit: 1, says: "bad.jsonl:2"}
  - {name: a broken schema is no verdict, files: *files, args: [validate, --schema, broken.json, good.json], exit: 2}
  - {name: no file is no pass, files: *files, args: [validate, --schema, s.json, "*.yaml"], exit: 2}
