version: 1
steps:
  - {name: read, path: /parcels}
