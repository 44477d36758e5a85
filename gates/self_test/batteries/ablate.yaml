minimum: 3
cases:
  - name: a command that notices the mutation passes
    files: &files {f: "limit = 1\n"}
    args: [ablate, --file, f, --anchor, "1", --replacement, "2", --, grep, -q, "1", f]
    exit: 0
  - {name: one that does not fails, files: *files, args: [ablate, --file, f, --anchor, "1", --replacement, "2", --, "true"], exit: 1}
  - {name: a missing anchor is an error, files: *files, args: [ablate, --file, f, --anchor, "7", --replacement, "2", --, "false"], exit: 2}
