version: 1
owners:
  api: [{code: BAY_FULL, statuses: [409]}]
