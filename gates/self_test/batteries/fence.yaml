minimum: 3
cases:
  - name: a change inside passes
    files: &files {src/a: one, codes.json: '{"codes": ["OLD"]}'}
    then: {src/a: two}
    args: [fence, --within, src]
    exit: 0
  - {name: a change outside fails, files: *files, then: {other: new}, args: [fence, --within, src], exit: 1, says: fence-crossed}
  - {name: a new code fails, files: *files, then: {codes.json: '{"codes": ["OLD", "NEW"]}'}, args: [fence, --no-new-codes], exit: 1, says: fence-new-code}
