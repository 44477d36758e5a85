baseline-stale:
  after:
    answer.json: '{"success": true}'
  run: |
    semproof envelope answer.json --profile success --baseline known.json --update-baseline
    echo '{"success": true, "data": null}' > answer.json
    semproof envelope answer.json --profile success --baseline known.json
  at: known.json:4

batch-atomic:
  after:
    answer.json: |
      {"status": 200, "request": {"options": {"atomic": true}},
       "body": {"success": false, "total": 2, "succeeded": 1, "failed": 1, "results": [
         {"success": true, "index": 0},
         {"success": false, "index": 1, "errors": [{"code": "INVALID", "message": "No name."}]}]}}
  run: semproof envelope answer.json --profile batch
  at: answer.json:3

batch-counters:
  after:
    answer.json: |
      {"success": true, "total": 2, "succeeded": 1, "failed": 0,
       "results": [{"success": true, "index": 0}]}
  run: semproof envelope answer.json --profile batch
  at: answer.json:1

batch-order:
  after:
    answer.json: |
      {"success": true, "total": 1, "succeeded": 1, "failed": 0,
       "results": [{"success": true, "index": 1}]}
  run: semproof envelope answer.json --profile batch
  at: answer.json:2

batch-tail:
  after:
    answer.json: |
      {"status": 200, "request": {"options": {"continueOnError": false}},
       "body": {"success": false, "total": 2, "succeeded": 1, "failed": 1, "results": [
         {"success": false, "index": 0, "errors": [{"code": "INVALID", "message": "No name."}]},
         {"success": true, "index": 1}]}}
  run: semproof envelope answer.json --profile batch
  at: answer.json:4

envelope-shape:
  after:
    answer.json: '{"success": true}'
  run: semproof envelope answer.json --profile success
  at: answer.json:1

envelope-status:
  after:
    answer.json: '{"status": 500, "body": {"success": true, "data": null}}'
  run: semproof envelope answer.json --profile success
  at: answer.json:1

receipt-counts:
  after:
    answer.json: '{"success": true, "inserted": 3, "updated": 0, "landed": []}'
  run: semproof envelope answer.json --profile receipt
  at: answer.json:1

receipt-landed:
  after:
    answer.json: |
      {"success": true, "inserted": 2, "updated": 0, "landed": [{"object": "task",
       "inserted": {"ids": ["a"], "total": 2, "truncated": false},
       "matched": {"ids": [], "total": 0, "truncated": false}}]}
  run: semproof envelope answer.json --profile receipt
  at: answer.json:2

response-header:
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
                headers: {ETag: {required: true, schema: {type: string}}}
    shop.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200}}
      ]}}
  run: semproof envelope shop.har --profile api.yaml
  at: shop.har:2

response-undescribed:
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
    shop.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 418}}
      ]}}
  run: semproof envelope shop.har --profile api.yaml
  at: shop.har:2

response-unreadable:
  after:
    shop.har: |
      {"log": {"entries": [
        {"request": {"method": "GET", "url": "http://shop.test/orders/7"},
         "response": {"status": 200, "content": {"mimeType": "application/json", "text": "<html>"}}}
      ]}}
  run: semproof envelope shop.har --profile success
  at: shop.har:2
