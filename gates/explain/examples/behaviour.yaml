access-opened:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 401}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 200, "content": {"text": "[]"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

answer-nonconforming:
  after:
    api.yaml: |
      openapi: 3.1.0
      info: {title: Shop, version: "1"}
      paths:
        /orders/{id}:
          get:
            responses:
              "200":
                description: The order.
                content: {application/json: {schema: {properties: {state: {enum: [open, paid]}}}}}
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"state\": \"open\"}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"state\": \"OPEN\"}"}}}
      ]}}
  run: semproof behaviour old.har new.har --openapi api.yaml
  at: new.har:2

answer-unknown:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"id\": 7}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"size": 5120, "mimeType": "application/json"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

answer-value:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": 3}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": 0}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

deleted-readable:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "DELETE", "url": "http://shop.test/orders/7"},
         "response": {"status": 204}},
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 404}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "DELETE", "url": "http://shop.test/orders/7"},
         "response": {"status": 204}},
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"id\": 7}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:4

exchange-unpaired:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 200}},
        {"request": {"method": "GET", "url": "http://shop.test/users"},
         "response": {"status": 200}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 200}}
      ]}}
  run: semproof behaviour old.har new.har
  at: old.har:4

field-added:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"id\": 7}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"id\": 7, \"note\": null}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

field-moved:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"record\": {\"id\": 7}}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"data\": {\"id\": 7}}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

field-removed:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"id\": 7, \"note\": \"fragile\"}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"id\": 7}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

field-retyped:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": 3}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": \"3\"}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

header-changed:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201, "headers": [{"name": "Location", "value": "/orders/7"}]}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

invariant-broken:
  after:
    semproof.yaml: |
      version: 1
      envelopes:
        routes: [{route: GET /orders/*, invariants: [{rule: self.paid <= self.total}]}]
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": 5, \"paid\": 5}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": 5, \"paid\": 6}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

invariant-restored:
  after:
    semproof.yaml: |
      version: 1
      envelopes:
        routes: [{route: GET /orders/*, invariants: [{rule: self.paid <= self.total}]}]
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": 5, \"paid\": 6}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"total\": 5, \"paid\": 5}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

message-reworded:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 404, "content": {"text": "{\"message\": \"no such order\"}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 404, "content": {"text": "{\"message\": \"No such order.\"}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

now-accepted:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 422}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

now-refused:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 422}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

refusal-changed:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 404, "content": {"text": "{\"code\": \"not_found\"}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 404, "content": {"text": "{\"code\": \"NOT_FOUND\"}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

rows-gone:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 200, "content": {"text": "[{\"id\": 1}, {\"id\": 2}]"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 200, "content": {"text": "[{\"id\": 1}]"}}}
      ]}}
  run: semproof behaviour old.har new.har --repeat old.har
  at: new.har:2

rows-reordered:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 200, "content": {"text": "[{\"id\": 1}, {\"id\": 2}]"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders"},
         "response": {"status": 200, "content": {"text": "[{\"id\": 2}, {\"id\": 1}]"}}}
      ]}}
  run: semproof behaviour old.har new.har --repeat old.har
  at: new.har:2

status-changed:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 200}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

value-format:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"at\": \"2026-01-31T09:30:00Z\"}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"text": "{\"at\": \"2026-01-31 09:30:00\"}"}}}
      ]}}
  run: semproof behaviour old.har new.har
  at: new.har:2

write-repeated:
  after:
    old.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201, "content": {"text": "{\"id\": 7}"}}},
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201, "content": {"text": "{\"id\": 7}"}}}
      ]}}
    new.har: |
      {"log": {"entries": [
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201, "content": {"text": "{\"id\": 7}"}}},
        {"request": {"method": "POST", "url": "http://shop.test/orders"},
         "response": {"status": 201, "content": {"text": "{\"id\": 8}"}}}
      ]}}
  run: semproof behaviour old.har new.har --repeat old.har
  at: new.har:4
