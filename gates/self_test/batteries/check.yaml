minimum: 4
cases:
  - name: a narrowing as a major release passes
    files: &base
      package.json: '{"name": "api", "version": "1.2.0"}'
      .changeset/README.md: ''
      order.schema.json: '{"enum": ["draft", "paid"]}'
    then:
      order.schema.json: &narrowed '{"enum": ["paid"]}'
      .changeset/a.md: "---\napi: major\n---\nDrop drafts.\n"
    args: [check]
    exit: 0
  - name: a narrowing as a minor release fails
    files: *base
    then: {order.schema.json: *narrowed, .changeset/a.md: "---\napi: minor\n---\nDrop drafts.\n"}
    args: [check]
    exit: 1
    says: level-understated
  - {name: a missing changeset fails, files: *base, then: {order.schema.json: *narrowed}, args: [check], exit: 1, says: changeset-missing}
  - {name: an unknown base is no pass, files: *base, then: {}, args: [check, --base, nowhere], exit: 2}
