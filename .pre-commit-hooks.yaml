# tools/launch finds an installed semproof, or builds one. docs/ci.md shows how to use these.
- id: semproof-validate
  name: semproof validate
  description: Validate JSON, JSON5, JSONL, YAML and TOML files against their schemas.
  entry: tools/launch validate
  language: script
  files: (?i)\.(json[5cl]?|ya?ml|toml)$
  require_serial: true
- id: semproof-changeset-lint
  name: semproof changeset lint
  description: Check the format of changesets.
  entry: tools/launch changeset lint
  language: script
  files: (^|/)\.changeset/.*\.md$
  exclude: /((?i:README)|AGENTS|CLAUDE|GEMINI)\.md$
  require_serial: true
- id: semproof-check
  name: semproof check
  description: Hold the staged changesets to the staged contracts.
  entry: tools/launch check --staged
  language: script
  always_run: true
  pass_filenames: false
