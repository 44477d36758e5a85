minimum: 3
cases:
  - name: a scenario without a server has nothing to start
    files: &files
      steps.yaml: '[{name: a, path: /a}]'
      broken.yaml: '{server: {start: "exit 7"}, steps: [{name: a, path: /a}]}'
    args: [probe, steps.yaml, --before, ., --after, .]
    exit: 2
    says: no server
  - {name: a server that does not start is not measured, files: *files, args: [probe, broken.yaml, --before, ., --after, .], exit: 3, says: did not start}
  - {name: no server is started under --no-exec, files: *files, args: [probe, broken.yaml, --before, ., --after, ., --no-exec], exit: 3, says: forbids}
  - {name: a sound scenario could be probed, files: *files, args: [probe, broken.yaml, --before, ., --after, ., --dry-run], exit: 0}
