version: 1
packages:
  - {name: semproof, path: .}
contracts:
  - path: schemas
    exclude: [schemas/standard, schemas/report.schema.json]
  - path: schemas/report.schema.json
    role: output
generated:
  - name: rule reference
    run: semproof explain --reference > docs/rules.md
    paths: docs/rules.md
gates:
  - {name: test, run: tools/test}
  - {name: lint, run: tools/lint, needs: test}
