server:
  start: exec node server.mjs
  ready: {path: /health}
openapi: openapi.yaml
identities:
  ada: {method: POST, path: /login, json: {user: ada, password: ada-knows-best}, login: /token}
  vic: {method: POST, path: /login, json: {user: vic, password: vic-only-looks}, login: /token}
  gus: {method: POST, path: /login, json: {user: gus, password: gus-next-door}, login: /token}
