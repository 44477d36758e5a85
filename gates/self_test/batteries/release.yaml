minimum: 3
cases:
  - name: a break that ships as a major passes
    files: &base
      package.json: '{"name": "api", "version": "1.2.0"}'
      order.schema.json: '{"enum": ["draft", "paid"]}'
    then:
      order.schema.json: &narrowed '{"enum": ["paid"]}'
      package.json: '{"name": "api", "version": "2.0.0"}'
    args: [release, --since, main]
    exit: 0
  - name: a break that ships as a patch fails
    files: *base
    then: {order.schema.json: *narrowed, package.json: '{"name": "api", "version": "1.2.1"}'}
    args: [release, --since, main]
    exit: 1
    says: level-understated
  - {name: an unknown tag is no pass, files: *base, then: {}, args: [release, --since, v9.9.9], exit: 2}
