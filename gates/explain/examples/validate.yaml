schema-violated:
  after:
    order.schema.json: '{"properties": {"mode": {"enum": ["merge", "replace"]}}}'
    order.yaml: "mode: merg"
  run: &validate semproof validate --schema order.schema.json order.yaml
  at: order.yaml:1

format-violated:
  after:
    order.schema.json: '{"properties": {"due": {"format": "date"}}}'
    order.yaml: "due: 2026-02-30"
  run: *validate
  at: order.yaml:1

syntax-error:
  after:
    order.schema.json: '{"type": "object"}'
    order.json: '{"mode": "merge",}'
  run: semproof validate --schema order.schema.json order.json
  at: order.json:1

key-repeated:
  after:
    order.schema.json: '{"properties": {"mode": {"type": "string"}}}'
    order.yaml: |
      mode: merge
      mode: replace
  run: *validate
  at: order.yaml:2

validity-undecided:
  after:
    order.schema.json: &remote '{"$ref": "https://example.com/order.json"}'
    order.yaml: "mode: merge"
  run: *validate
  at: order.yaml:1

schema-warning:
  after:
    order.schema.json: *remote
    order.yaml: "mode: merge"
  run: *validate
  at: order.schema.json:1

invariant-violated:
  after:
    order.schema.json: '{"x-invariants": [{"rule": "self.fee / self.price <= 0.1"}]}'
    order.yaml: "{fee: 3, price: 4}"
  run: *validate
  at: order.yaml:1
