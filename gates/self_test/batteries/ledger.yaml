minimum: 3
cases:
  - name: a code under two owners is admitted
    files: &files
      good.json: '{"standard": ["RESOURCE_NOT_FOUND"], "owners": {"api": ["EXPIRED"], "web": ["EXPIRED"]}}'
      synonym.json: '{"standard": ["RESOURCE_NOT_FOUND"], "owners": {"api": ["NOT_FOUND"]}}'
      src/a.ts: "throw { code: 'REVOKED' };"
    args: [ledger, check, good.json]
    exit: 0
  - {name: a synonym fails, files: *files, args: [ledger, check, synonym.json], exit: 1, says: code-synonym}
  - {name: an unregistered code fails, files: *files, args: [ledger, check, good.json, --sources, src], exit: 1, says: code-unregistered}
