limit-moved:
  before:
    probe.yaml: |
      server: {start: exec node server.mjs}
      steps: [{name: list, path: /orders, query: {limit: 5}}]
    server.mjs: |
      import {createServer} from "node:http";
      import most from "./most.mjs";
      createServer(({url}, response) => {
        const limit = new URL(url, "http://shop.test").searchParams.get("limit");
        response.writeHead(limit > most ? 422 : 204).end();
      }).listen(process.env.PORT, "127.0.0.1");
    most.mjs: export default 1000;
  after:
    most.mjs: export default 500;
  run: semproof probe probe.yaml --before main --after .
  at: probe.yaml:2

operation-uncovered:
  after:
    probe.yaml: |
      server: {start: exec node server.mjs}
      steps: [{name: list, path: /orders}]
    server.mjs: |
      import {createServer} from "node:http";
      createServer((request, response) => response.writeHead(401).end())
        .listen(process.env.PORT, "127.0.0.1");
  run: semproof probe probe.yaml --before . --after .
  at: probe.yaml

probe-incomplete:
  after:
    probe.yaml: |
      server: {start: exec node server.mjs}
      steps: [{name: list, path: /orders}]
    server.mjs: |
      import {createServer} from "node:http";
      let count = 0;
      createServer((request, response) => response.writeHead(++count > 5 ? 429 : 204).end())
        .listen(process.env.PORT, "127.0.0.1");
  run: semproof probe probe.yaml --before . --after .
  at: probe.yaml:2
