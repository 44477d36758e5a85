minimum: 3
cases:
  - name: a refusal that becomes a success is minor
    files: &files
      refused.har: '{"log": {"entries": [{"request": {"method": "GET", "url": "/a"}, "response": {"status": 422}}]}}'
      accepted.har: '{"log": {"entries": [{"request": {"method": "GET", "url": "/a"}, "response": {"status": 200}}]}}'
      other.har: '{"log": {"entries": [{"request": {"method": "GET", "url": "/b"}, "response": {"status": 200}}]}}'
    args: [behaviour, refused.har, accepted.har]
    exit: 0
    says: now-accepted
  - {name: the reverse breaks, files: *files, args: [behaviour, accepted.har, refused.har], exit: 1, says: now-refused}
  - {name: nothing paired is not measured, files: *files, args: [behaviour, accepted.har, other.har], exit: 3}
