minimum: 4
cases:
  - name: a red gate that is not owed does not run
    files: &files
      semproof.yaml: |
        version: 1
        gates:
          - {name: green, run: "true", paths: [a]}
          - {name: red, run: "false", paths: [b]}
          - {name: blind, run: "exit 3", paths: [c]}
      a: ''
      b: ''
      c: ''
    then: {a: changed}
    args: [gates, run]
    exit: 0
  - {name: a red gate fails, files: *files, then: {b: changed}, args: [gates, run], exit: 1, says: gate-failed}
  - {name: status 3 is not measured, files: *files, then: {c: changed}, args: [gates, run], exit: 3}
  - {name: an unrun gate fails, files: *files, then: {a: changed, ran: ''}, args: [gates, reconcile, --ran, ran], exit: 1, says: gate-unrun}
