value-refused:
  before: {order.schema.json: '{"enum": ["merge", "replace"]}'}
  after: {order.schema.json: '{"enum": ["merge"]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

value-accepted:
  before: {order.schema.json: '{"enum": ["merge"]}'}
  after: {order.schema.json: '{"enum": ["merge", "replace"]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

values-listed:
  before: {order.schema.json: '{"type": "string"}'}
  after: {order.schema.json: '{"type": "string", "enum": ["road", "rail"]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

values-unlisted:
  before: {order.schema.json: '{"type": "string", "enum": ["road", "rail"]}'}
  after: {order.schema.json: '{"type": "string"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

type-changed:
  before: {order.schema.json: '{"type": "string"}'}
  after: {order.schema.json: '{"type": "integer"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

limit-changed:
  before: {order.schema.json: '{"type": "string", "maxLength": 40}'}
  after: {order.schema.json: '{"type": "string", "maxLength": 20}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

pattern-changed:
  before: {order.schema.json: '{"type": "string", "pattern": "^[A-Z0-9]+$"}'}
  after: {order.schema.json: '{"type": "string", "pattern": "^[A-Z]+$"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

property-added:
  before: {order.schema.json: '{"type": "object"}'}
  after: {order.schema.json: '{"type": "object", "properties": {"note": {"type": "string"}}}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

property-removed:
  before: {order.schema.json: '{"type": "object", "properties": {"note": {"type": "string"}}}'}
  after: {order.schema.json: '{"type": "object"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

property-retired:
  before: {order.schema.json: '{"properties": {"note": {"type": "string"}}}'}
  after: {order.schema.json: '{"properties": {"note": false}}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

required-added:
  before: {order.schema.json: '{"properties": {"sku": {}}}'}
  after: {order.schema.json: '{"properties": {"sku": {}}, "required": ["sku"]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

required-removed:
  before: {order.schema.json: '{"properties": {"sku": {}}, "required": ["sku"]}'}
  after: {order.schema.json: '{"properties": {"sku": {}}}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

object-closed:
  before: {order.schema.json: '{"type": "object"}'}
  after: {order.schema.json: '{"type": "object", "additionalProperties": false}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

object-opened:
  before: {order.schema.json: '{"type": "object", "additionalProperties": false}'}
  after: {order.schema.json: '{"type": "object"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

alternative-removed:
  before: {order.schema.json: '{"anyOf": [{"required": ["card"]}, {"required": ["iban"]}]}'}
  after: {order.schema.json: '{"anyOf": [{"required": ["card"]}]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

alternative-added:
  before: {order.schema.json: '{"anyOf": [{"required": ["card"]}]}'}
  after: {order.schema.json: '{"anyOf": [{"required": ["card"]}, {"required": ["iban"]}]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

condition-changed:
  before: {order.schema.json: '{"type": "object"}'}
  after: {order.schema.json: '{"type": "object", "dependentRequired": {"card": ["expiry"]}}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

schema-narrowed:
  before: {order.schema.json: '{"type": "array"}'}
  after: {order.schema.json: '{"type": "array", "contains": {"const": "owner"}}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

schema-widened:
  before: {order.schema.json: '{"type": "array", "contains": {"const": "owner"}}'}
  after: {order.schema.json: '{"type": "array"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

format-changed:
  before: {order.schema.json: '{"type": "string"}'}
  after: {order.schema.json: '{"type": "string", "format": "uuid"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

default-changed:
  before: {order.schema.json: '{"type": "integer", "default": 30}'}
  after: {order.schema.json: '{"type": "integer", "default": 60}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

content-changed:
  before: {order.schema.json: '{"type": "string", "contentEncoding": "base64"}'}
  after: {order.schema.json: '{"type": "string", "contentEncoding": "base32"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

extensible-enum-changed:
  before: {order.schema.json: '{"type": "string", "x-extensible-enum": ["road"]}'}
  after: {order.schema.json: '{"type": "string", "x-extensible-enum": ["road", "rail"]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

invariant-changed:
  before: {order.schema.json: '{"type": "object"}'}
  after: {order.schema.json: '{"type": "object", "x-invariants": [{"rule": "self.total >= 0"}]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

keyword-unread:
  before: {order.schema.json: '{"type": "object"}'}
  after: {order.schema.json: '{"type": "object", "x-kubernetes-validations": [{"rule": "self.replicas > 1"}]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

annotation-changed:
  before: {order.schema.json: '{"type": "number", "description": "Weight"}'}
  after: {order.schema.json: '{"type": "number", "description": "Weight in grams"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

schema-rewritten:
  before: {order.schema.json: '{"const": "metric"}'}
  after: {order.schema.json: '{"enum": ["metric"]}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

undecided:
  before: {order.schema.json: '{"type": "string", "pattern": "^(a+)\\1$"}'}
  after: {order.schema.json: '{"type": "string", "pattern": "^(aa)+$"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

contract-warning:
  before: {order.schema.json: '{"type": "object"}'}
  after: {order.schema.json: '{"$ref": "https://shop.test/not-here.json"}'}
  run: semproof diff main:order.schema.json order.schema.json
  at: order.schema.json:1

schema-added:
  before: {schemas/order.schema.json: '{"type": "object"}'}
  after: {schemas/refund.schema.json: '{"type": "object"}'}
  run: semproof diff main:schemas schemas
  at: refund.schema.json:1

schema-removed:
  before: {schemas/order.schema.json: '{"type": "object"}', schemas/refund.schema.json: '{"type": "object"}'}
  after: {schemas/refund.schema.json: null}
  run: semproof diff main:schemas schemas
  at: refund.schema.json:1
