minimum: 2
cases:
  - name: a fresh file passes
    files: &files
      semproof.yaml: '{version: 1, generated: [{run: cp source copy, paths: copy}]}'
      source: one
      copy: one
    then: {}
    args: [generated]
    exit: 0
  - {name: a stale file fails, files: *files, then: {source: two}, args: [generated], exit: 1, says: artifact-stale}
