minimum: 3
cases:
  - name: a sound scenario could be played
    files: &files
      good.yaml: '{server: {start: "exit 7"}, steps: [{name: a, path: /a, capture: {x: /id}}, {name: b, path: "/a/{{x}}"}]}'
      unbound.yaml: '[{name: a, path: "/a/{{never_bound}}"}]'
    args: [record, good.yaml, --dry-run, -o, out.har]
    exit: 0
  - {name: an unbound variable is an error, files: *files, args: [record, unbound.yaml, --dry-run, -o, out.har], exit: 2, says: unbound}
  - {name: a server that does not start is not measured, files: *files, args: [record, good.yaml, -o, out.har], exit: 3, says: did not start}
