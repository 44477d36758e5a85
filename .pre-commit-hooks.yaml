# These run the semproof that is on PATH. docs/ci.md shows how to use them.
- id: semproof-validate
  name: semproof validate
  description: Validate JSON, JSON5, JSONL, YAML and TOML files against their schemas.
  entry: semproof validate
  language: system
  files: (?i)\.(json[5cl]?|ya?ml|toml)$
  require_serial: true
- id: semproof-changeset-lint
  name: semproof changeset lint
  description: Check the format of changesets.
  entry: semproof changeset lint
  language: system
  files: (^|/)\.changeset/.*\.md$
  exclude: /((?i:README)|AGENTS|CLAUDE|GEMINI)\.md$
  require_serial: true
- id: semproof-check
  name: semproof check
  description: Hold the staged changesets to the staged contracts.
  entry: semproof check --staged
  language: system
  always_run: true
  pass_filenames: false
