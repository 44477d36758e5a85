minimum: 3
cases:
  - name: a success with data conforms
    files: &files
      good.json: '{"success": true, "data": null}'
      bare.json: '{"success": true}'
      batch.json: '{"success": true, "total": 2, "succeeded": 1, "failed": 0, "results": [{"success": true}]}'
    args: [envelope, good.json]
    exit: 0
  - {name: a success without data fails, files: *files, args: [envelope, bare.json], exit: 1, says: envelope-shape}
  - {name: a batch without its tail fails, files: *files, args: [envelope, batch.json], exit: 1, says: batch-counters}
