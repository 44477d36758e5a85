changeset-missing:
  before: &shop
    package.json: &package '{"name": "shop", "version": "1.0.0"}'
    .changeset/config.json: "{}"
    mode.schema.json: &modes '{"enum": ["merge", "replace"]}'
  after:
    mode.schema.json: &more '{"enum": ["merge", "replace", "upsert"]}'
  run: semproof check
  at: package.json:1

level-understated:
  before: *shop
  after:
    mode.schema.json: &fewer '{"enum": ["merge"]}'
    .changeset/modes.md: |
      ---
      shop: minor
      ---
      Drop the mode "replace".
  run: semproof check
  at: .changeset/modes.md:2

level-overstated:
  before: *shop
  after:
    mode.schema.json: *more
    .changeset/modes.md: |
      ---
      shop: major
      ---
      Add the mode "upsert".
  run: semproof check
  at: .changeset/modes.md:2

major-refused:
  before:
    package.json: *package
    semproof.yaml: "{version: 1, policy: launch-window}"
  after:
    .changeset/modes.md: &major |
      ---
      shop: major
      ---
      Drop the mode "replace".
  run: semproof check
  at: .changeset/modes.md:2

declaration-untrue:
  before: *shop
  after:
    mode.schema.json: *more
    .changeset/modes.md: |
      ---
      shop: minor
      ---
      Contract: none
  run: semproof check
  at: .changeset/modes.md:4

declaration-overstated:
  before: *shop
  after:
    mode.schema.json: *more
    .changeset/modes.md: |
      ---
      shop: minor
      ---
      Contract: both
  run: semproof check
  at: .changeset/modes.md:4

kind-level-mismatch:
  before:
    package.json: *package
    semproof.yaml: "{version: 1, policy: protocol-kind}"
  after:
    .changeset/modes.md: |
      ---
      shop: minor
      ---
      Metadata-protocol: none
  run: semproof check
  at: .changeset/modes.md:4

meaning-unmeasured:
  before:
    package.json: *package
    rows.schema.json: '{"type": "array", "description": "Rows to keep"}'
  after:
    rows.schema.json: '{"type": "array", "description": "Rows to drop"}'
    .changeset/rows.md: |
      ---
      shop: patch
      ---
      Metadata-protocol: none
  run: semproof check
  at: .changeset/rows.md:4

migration-untrue:
  before:
    package.json: *package
    semproof.yaml: "{version: 1, changesets: {migration: true, registry: [migrations]}}"
    migrations/rename-total.md: Write `sum` for `total`.
  after:
    .changeset/modes.md: |
      ---
      shop: major
      ---
      <!-- migration: registered drop-replace -->
  run: semproof check
  at: .changeset/modes.md:4

changeset-withdrawn:
  before:
    package.json: *package
    .changeset/modes.md: *major
  after:
    .changeset/modes.md: null
  run: semproof check
  at: .changeset/modes.md

release-exempt:
  before:
    package.json: '{"name": "shop", "version": "1.0.0", "private": true}'
    mode.schema.json: *modes
  after:
    mode.schema.json: *fewer
  run: semproof check
  at: package.json:1

package-removed:
  before:
    package.json: &workspace '{"private": true, "workspaces": ["packages/*"]}'
    packages/shop/package.json: *package
    packages/shop/mode.schema.json: *modes
  after:
    packages/shop/package.json: null
    packages/shop/mode.schema.json: null
  run: semproof check
  at: ""

package-retired:
  before:
    package.json: *workspace
    packages/shop/package.json: *package
    packages/shop/mode.schema.json: *modes
  after:
    packages/shop/package.json: '{"name": "@depot/shop", "version": "1.0.0"}'
    semproof.yaml: |
      version: 1
      release:
        retired:
          - {name: shop, successor: "@depot/shop", reason: It moves into the scope.}
  run: semproof check
  at: semproof.yaml:4

version-lowered:
  before:
    package.json: '{"name": "shop", "version": "1.4.0"}'
  after:
    package.json: '{"name": "shop", "version": "1.3.2"}'
  run: |
    git tag v1.4.0 main
    semproof check
  at: package.json:1

release-tag-missing:
  before:
    package.json: *package
  run: |
    git clone --no-tags . copy && cd copy
    semproof release
  at: ""

waiver-added:
  before: *shop
  after:
    mode.schema.json: *fewer
    semproof.yaml: |
      version: 1
      waivers:
        - {fingerprint: "897e87c8f924", reason: No client sends it.}
  run: semproof check
  at: semproof.yaml:3

waiver-stale:
  before: *shop
  after:
    semproof.yaml: |
      version: 1
      waivers:
        - {fingerprint: "897e87c8f924", reason: No client sends it.}
  run: semproof check
  at: semproof.yaml:3

waiver-expired:
  before: *shop
  after:
    mode.schema.json: *fewer
    semproof.yaml: |
      version: 1
      waivers:
        - {fingerprint: "897e87c8f924", reason: Until the old client is gone., expires: 2020-01-31}
  run: semproof check
  at: semproof.yaml:3

waiver-unfounded:
  before: *shop
  after:
    mode.schema.json: *more
    docs/modes.md: The mode may be "upsert".
    semproof.yaml: |
      version: 1
      waivers:
        - {fingerprint: "300bf6d50372", reason: Documented all along., promise: docs/modes.md}
  run: semproof check
  at: semproof.yaml:3

rule-lowered:
  before: *shop
  after:
    mode.schema.json: *fewer
    semproof.yaml: |
      version: 1
      rules:
        value-refused: {level: patch}
  run: semproof check
  at: semproof.yaml:3
