minimum: 2
cases:
  - name: a mention is only advice
    files: &files
      s.json: '{"properties": {"cacheTtl": {"type": "number"}}}'
      page.md: "Set `cacheTtl`:\n\n```json schema=s.json\n{\"cacheTtl\": 5}\n```\n"
    then: {s.json: '{"properties": {"cacheTtl": {"type": "integer"}}}'}
    args: [docs-drift]
    exit: 0
    says: docs-mention
  - {name: an example with a retired key fails, files: *files, then: {s.json: '{"properties": {"cacheTtl": false}}'}, args: [docs-drift], exit: 1}
