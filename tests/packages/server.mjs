// Usage: PORT=N node server.mjs
// Answers with an order, which has lost its total where the file `age` says "new".

import fs from "node:fs";
import http from "node:http";
import process from "node:process";

const isNew = fs.readFileSync("age", "utf8").trim() === "new";
http
  .createServer((_request, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(isNew ? { sku: "K-200" } : { sku: "K-200", total: 12 }));
  })
  .listen(Number(process.env.PORT), "127.0.0.1");
