change-uncovered:
  before:
    package.json: &package '{"name": "shop", "version": "1.0.0"}'
    open.py: "def open(path): ..."
  after:
    open.py: "def open(path, mode): ..."
  run: semproof check --require-coverage
  at: open.py

config-changed:
  before:
    package.json: *package
    semproof.yaml: "{version: 1, policy: semver}"
  after:
    semproof.yaml: "{version: 1, policy: launch-window}"
  run: semproof check
  at: semproof.yaml:1

contract-moved:
  before:
    package.json: '{"private": true, "workspaces": ["shop", "shop/orders"]}'
    shop/package.json: *package
    shop/orders/order.schema.json: '{"type": "object"}'
  after:
    shop/orders/package.json: '{"name": "orders", "version": "1.0.0"}'
  run: semproof check
  at: shop/orders/order.schema.json

contract-unmeasured:
  before:
    package.json: *package
    order.proto: "message Order { int32 total = 1; }"
  after:
    order.proto: "message Order {}"
  run: semproof check
  at: order.proto

prerequisite-missing:
  after:
    order.schema.json: '{"type": "object"}'
  run: semproof check  # outside a git repository
  at: ""

version-understated:
  before:
    shop/package.json: *package
    shop/mode.json: '{"enum": ["merge", "replace"]}'
  after:
    shop/package.json: '{"name": "shop", "version": "1.1.0"}'
    shop/mode.json: '{"enum": ["merge"]}'
  run: semproof diff main:shop shop --check-version
  at: package.json:1
