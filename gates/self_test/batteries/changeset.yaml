minimum: 3
cases:
  - name: a sound changeset is read
    files: &files
      good.md: "---\napi: minor\n---\nAdd refunds.\n\nContract: widening\n"
      level.md: "---\napi: feature\n---\nAdd refunds.\n"
      line.md: "---\napi: minor\n---\nAdd refunds.\n\nClause-②: YES\n"
    args: [changeset, lint, good.md]
    exit: 0
  - {name: an unknown level fails, files: *files, args: [changeset, lint, level.md], exit: 1, says: changeset-unreadable}
  - {name: a malformed line fails, files: *files, args: [changeset, lint, line.md], exit: 1, says: declaration-malformed}
