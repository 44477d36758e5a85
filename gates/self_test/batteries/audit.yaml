minimum: 3
cases:
  - name: a commit that declares its break passes
    files: &base
      package.json: '{"name": "api", "version": "1.2.0"}'
      .changeset/README.md: ''
      order.schema.json: '{"enum": ["draft", "paid"]}'
    then:
      order.schema.json: &narrowed '{"enum": ["paid"]}'
      .changeset/a.md: "---\napi: major\n---\nDrop drafts.\n"
    committed: true
    args: [audit, HEAD~1..HEAD]
    exit: 0
  - name: a commit that calls its break a patch is understated
    files: *base
    then: {order.schema.json: *narrowed, .changeset/a.md: "---\napi: patch\n---\nDrop drafts.\n"}
    committed: true
    args: [audit, HEAD~1..HEAD]
    exit: 1
    says: 1 understated
  - {name: an unknown range is no pass, files: *base, then: {}, args: [audit, nowhere..HEAD], exit: 2}
