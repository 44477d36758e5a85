changeset-unreadable:
  after:
    package.json: &package '{"name": "shop", "version": "1.0.0"}'
    .changeset/totals.md: |
      ---
      shop: feature
      ---
      Add totals.
  run: semproof changeset lint
  at: .changeset/totals.md:2

changeset-empty:
  after:
    package.json: *package
    .changeset/totals.md: |
      ---
      ---
      Fix the totals.
  run: semproof changeset lint
  at: .changeset/totals.md:1

changeset-preamble:
  after:
    package.json: *package
    .changeset/totals.md: |
      # Totals
      ---
      shop: patch
      ---
      Fix the totals.
  run: semproof changeset lint
  at: .changeset/totals.md:1

changeset-mixed:
  after:
    package.json: '{"private": true, "workspaces": ["shop", "site"]}'
    shop/package.json: *package
    site/package.json: '{"name": "site", "version": "1.0.0"}'
    .changeset/config.json: '{"ignore": ["site"]}'
    .changeset/totals.md: |
      ---
      shop: patch
      site: patch
      ---
      Fix the totals.
  run: semproof changeset status
  at: .changeset/totals.md:3

package-unknown:
  after:
    package.json: *package
    .changeset/totals.md: |
      ---
      shpo: patch
      ---
      Fix the totals.
  run: semproof changeset status
  at: .changeset/totals.md:2

group-invalid:
  after:
    package.json: *package
    .changeset/config.json: '{"fixed": [["shop", "cart"]]}'
  run: semproof changeset status
  at: .changeset/config.json:1

declaration-malformed:
  after:
    package.json: *package
    .changeset/totals.md: |
      ---
      shop: major
      ---
      Contract: narrowed
  run: semproof changeset lint
  at: .changeset/totals.md:4

declaration-near-miss:
  after:
    package.json: *package
    .changeset/totals.md: |
      ---
      shop: minor
      ---
      ## Clause 2: yes
  run: semproof changeset lint
  at: .changeset/totals.md:4

declaration-missing:
  after:
    package.json: *package
    semproof.yaml: "{version: 1, changesets: {lines: [contract]}}"
    .changeset/totals.md: |
      ---
      shop: minor
      ---
      Add totals.
  run: semproof changeset lint
  at: .changeset/totals.md:1

declaration-conflict:
  after:
    package.json: *package
    .changeset/totals.md: |
      ---
      shop: minor
      ---
      Contract: widening
      Metadata-protocol: narrowed
  run: semproof changeset lint
  at: .changeset/totals.md:5

migration-missing:
  after:
    package.json: *package
    semproof.yaml: &migration "{version: 1, changesets: {migration: true}}"
    .changeset/totals.md: |
      ---
      shop: major
      ---
      Rename `total` to `sum`.
  run: semproof changeset lint
  at: .changeset/totals.md:3

migration-malformed:
  after:
    package.json: *package
    semproof.yaml: *migration
    .changeset/totals.md: |
      ---
      shop: major
      ---
      <!-- migration: not-required (unpublished) Internal. -->
  run: semproof changeset lint
  at: .changeset/totals.md:4
