// A small orders service with tenants and roles, to try `probe` on and for its benchmark.
// Copy this folder, change a limit or a check in the copy, and probe the two.

import { Buffer } from "node:buffer";
import { createHash, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import process from "node:process";
import { URL } from "node:url";

/** @typedef {Record<string, any>} Json */
/** @typedef {{tenant: string, role: string, password: string}} User */
/** @typedef {{status: number, body?: unknown, headers?: Record<string, string>}} Answer */
/** @typedef {{user: User, id: string, body: Json, query: URLSearchParams, headers: Json}} Call */

/** @type {Map<unknown, User>} */
const users = new Map([
  ["ada", { tenant: "acme", role: "admin", password: "ada-knows-best" }],
  ["vic", { tenant: "acme", role: "viewer", password: "vic-only-looks" }],
  ["gus", { tenant: "globex", role: "admin", password: "gus-next-door" }],
]);
const products = [
  { sku: "BOLT-10", name: "Bolt", cents: 35 },
  { sku: "GEAR-22", name: "Gear", cents: 1999 },
  { sku: "PUMP-07", name: "Pump", cents: 24950 },
];
/** @type {Map<string, User>} */
const sessions = new Map();
/** @type {Map<string, Json>} */
const customers = new Map();
/** @type {Map<string, Json>} */
const orders = new Map();
/** @type {Map<string, Json>} */
const keys = new Map();
let serial = 1000;

class Refusal extends Error {
  /** @param {number} status @param {string} code @param {string} message */
  constructor(status, code, message) {
    super(message);
    this.answer = { status, body: { error: { code, message } } };
  }
}

/** @param {unknown} holds @param {string} message */
function demand(holds, message) {
  if (!holds) throw new Refusal(422, "INVALID", message);
}

/** @param {unknown} holds @param {string} message */
function conflictUnless(holds, message) {
  if (!holds) throw new Refusal(409, "CONFLICT", message);
}

/** @param {string} prefix */
const newId = (prefix) => `${prefix}_${++serial}`;
/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Map<string, Json>} table @param {string} id @param {User} user */
function find(table, id, user) {
  const row = table.get(id);
  if (!row || row.tenant !== user.tenant) {
    throw new Refusal(404, "NOT_FOUND", "there is no such thing");
  }
  return row;
}

/** @param {Map<string, Json>} table @param {User} user */
const rowsOf = (table, user) => [...table.values()].filter((row) => row.tenant === user.tenant);

/** @param {Json} order */
function totalOf(order) {
  const cents = (products.find((each) => each.sku === order.sku)?.cents ?? 0) * order.quantity;
  return order.quantity >= 50 ? Math.round(cents * 0.9) : cents;
}

/** @param {Json} order */
function showOrder(order) {
  const { id, sku, quantity, customerId, priority, note, tags, status, created } = order;
  const total = totalOf(order);
  return {
    id,
    sku,
    quantity,
    customerId,
    priority,
    note,
    tags,
    status,
    total,
    createdAt: new Date(created).toISOString(),
  };
}

/** @param {Json} customer */
const showCustomer = ({ id, name, email }) => ({ id, name, email });

/** @param {Json} body */
function checkQuantity({ quantity }) {
  demand(Number.isInteger(quantity) && quantity >= 1 && quantity <= 1000, "quantity is out of range");
}

/** @param {Json} body */
function checkNote({ note }) {
  demand(note == null || (typeof note === "string" && note.length <= 280), "note is too long");
}

/** @param {Json} body @param {User} user */
function draftOrder(body, user) {
  demand(isObject(body), "an order is an object");
  const { sku, quantity, customerId = null, priority = "normal", note = null, tags = [] } = body;
  const spelt = typeof sku === "string" ? sku.toUpperCase() : sku;
  demand(products.some((each) => each.sku === spelt), "there is no such product");
  checkQuantity(body);
  checkNote(body);
  demand(priority === "normal" || priority === "express", "bad priority");
  demand(Array.isArray(tags) && tags.length <= 8 && tags.every((tag) => typeof tag === "string"), "bad tags");
  demand(customerId === null || rowsOf(customers, user).some((each) => each.id === customerId), "there is no such customer");
  return { tenant: user.tenant, sku: spelt, quantity, customerId, priority, note, tags, status: "open" };
}

/** @param {Json} draft */
function keepOrder(draft) {
  const order = { ...draft, id: newId("ord"), created: Date.now() };
  orders.set(order.id, order);
  return order;
}

/** @param {Call} call @returns {Answer} */
function listOrders({ user, query }) {
  const limit = Number(query.get("limit") ?? 20);
  demand(Number.isInteger(limit) && limit >= 1 && limit <= 100, "limit is out of range");
  const cursor = query.get("cursor");
  const start = cursor ? Number(Buffer.from(cursor, "base64url").toString().slice(5)) : 0;
  demand(Number.isInteger(start) && start >= 0, "bad cursor");
  const status = query.get("status");
  const rows = rowsOf(orders, user).filter((each) => !status || each.status === status);
  const sort = query.get("sort");
  demand(sort === null || sort === "total" || sort === "-total", "bad sort");
  const sign = sort === "-total" ? -1 : 1;
  if (sort) rows.sort((left, right) => sign * (totalOf(left) - totalOf(right)));
  const next = start + limit < rows.length ? Buffer.from(`from:${start + limit}`).toString("base64url") : null;
  return { status: 200, body: { items: rows.slice(start, start + limit).map(showOrder), next } };
}

/** @param {Call} call @returns {Answer} */
function createOrder({ user, body, headers }) {
  const draft = draftOrder(body, user);
  const key = headers["idempotency-key"] && user.tenant + headers["idempotency-key"];
  const order = keys.get(key) ?? keepOrder(draft);
  if (key) keys.set(key, order);
  return { status: 201, body: showOrder(order), headers: { location: `/orders/${order.id}` } };
}

/** @param {Call} call @returns {Answer} */
function createOrders({ user, body }) {
  /** @type {Json[]} */
  const rows = body.orders;
  demand(Array.isArray(rows) && rows.length >= 1 && rows.length <= 50, "bad batch");
  const made = rows.map((row) => draftOrder(row, user)).map(keepOrder);
  return { status: 201, body: { items: made.map(showOrder) } };
}

/** @param {Call} call @returns {Answer} */
function exportOrders({ user }) {
  const columns = ["id", "sku", "quantity", "status", "note"];
  /** @param {unknown} value */
  const cell = (value) => {
    const text = String(value ?? "");
    return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lines = [columns, ...rowsOf(orders, user).map((order) => columns.map((name) => cell(order[name])))];
  return { status: 200, body: lines.map((line) => line.join(",") + "\n").join(""), headers: { "content-type": "text/csv" } };
}

/** @param {Call} call @returns {Answer} */
function readOrder({ user, id, headers }) {
  const body = showOrder(find(orders, id, user));
  const etag = `"${createHash("sha256").update(JSON.stringify(body)).digest("hex").slice(0, 16)}"`;
  return headers["if-none-match"] === etag ? { status: 304, headers: { etag } } : { status: 200, body, headers: { etag } };
}

/** @param {Call} call @returns {Answer} */
function changeOrder({ user, id, body }) {
  const order = find(orders, id, user);
  conflictUnless(order.status !== "shipped", "too late");
  if ("quantity" in body) checkQuantity(body);
  checkNote(body);
  order.quantity = body.quantity ?? order.quantity;
  if ("note" in body) order.note = body.note ?? null;
  return { status: 200, body: showOrder(order) };
}

/** @param {string} from @param {string} to @returns {(call: Call) => Answer} */
const move = (from, to) => ({ user, id }) => {
  const order = find(orders, id, user);
  conflictUnless(order.status === from, `the order is ${order.status}`);
  order.status = to;
  return { status: 200, body: showOrder(order) };
};

/** @param {Call} call @returns {Answer} */
function listCustomers({ user, query }) {
  const wanted = (query.get("q") ?? "").toLowerCase();
  const rows = rowsOf(customers, user).filter((each) => each.name.toLowerCase().includes(wanted));
  return { status: 200, body: rows.map(showCustomer) };
}

/** @param {Call} call @returns {Answer} */
function createCustomer({ user, body: { name, email } }) {
  demand(typeof name === "string" && name.trim().length >= 1 && name.length <= 80, "bad name");
  demand(typeof email === "string" && /^\S+@\S+\.\w+$/.test(email) && email.length <= 254, "bad email");
  conflictUnless(!rowsOf(customers, user).some((each) => each.email === email), "the email is taken");
  const customer = { id: newId("cus"), tenant: user.tenant, name: name.trim(), email };
  customers.set(customer.id, customer);
  return { status: 201, body: showCustomer(customer) };
}

/** @param {Call} call @returns {Answer} */
function deleteCustomer({ user, id }) {
  find(customers, id, user);
  customers.delete(id);
  return { status: 204 };
}

/** @param {Call} call @returns {Answer} */
function deleteOrder({ user, id }) {
  find(orders, id, user);
  orders.delete(id);
  return { status: 204 };
}

/** @param {Call} call @returns {Answer} */
function logOut({ headers }) {
  sessions.delete(headers.authorization);
  return { status: 204 };
}

/** @type {Record<string, (call: Call) => Answer>} */
const routes = {
  "POST /logout": logOut,
  "GET /products": () => ({ status: 200, body: products }),
  "GET /customers": listCustomers,
  "POST /customers": createCustomer,
  "GET /customers/:id": ({ user, id }) => ({ status: 200, body: showCustomer(find(customers, id, user)) }),
  "DELETE /customers/:id": deleteCustomer,
  "GET /orders": listOrders,
  "POST /orders": createOrder,
  "POST /orders/batch": createOrders,
  "GET /orders/export": exportOrders,
  "GET /orders/:id": readOrder,
  "PATCH /orders/:id": changeOrder,
  "DELETE /orders/:id": deleteOrder,
  "POST /orders/:id/pay": move("open", "paid"),
  "POST /orders/:id/ship": move("paid", "shipped"),
};

/** @param {string} text @returns {Json} */
function parseBody(text) {
  let body;
  try {
    body = text === "" ? {} : JSON.parse(text);
  } catch {
    throw new Refusal(400, "MALFORMED", "the body is not JSON");
  }
  demand(isObject(body), "the body is no object");
  return body;
}

/** @param {Json} body @returns {Answer} */
function logIn({ user: name, password }) {
  const user = users.get(name);
  if (!user || user.password !== password) throw new Refusal(401, "BAD_LOGIN", "wrong user or password");
  const token = randomUUID();
  sessions.set(`Bearer ${token}`, user);
  return { status: 200, body: { token } };
}

/** @param {import("node:http").IncomingMessage} request @param {string} text @returns {Answer} */
function serve({ method, url = "", headers }, text) {
  const { pathname, searchParams: query } = new URL(url, "http://localhost");
  const exact = `${method} ${pathname}`;
  if (exact === "GET /health") return { status: 200, body: { up: true } };
  if (exact === "POST /login") return logIn(parseBody(text));
  const id = pathname.split("/")[2] ?? "";
  const route = exact in routes ? exact : exact.replace(`/${id}`, "/:id");
  if (!(route in routes)) throw new Refusal(404, "NO_ROUTE", "there is no such route");
  const user = sessions.get(headers.authorization ?? "");
  if (!user) throw new Refusal(401, "UNAUTHENTICATED", "log in first");
  const isFree = method === "GET" || route === "POST /logout";
  if (user.role !== "admin" && !isFree) {
    throw new Refusal(403, "FORBIDDEN", "only an admin may do this");
  }
  return routes[route]({ user, id, body: parseBody(text), query, headers });
}

createServer((request, response) => {
  /** @type {Buffer[]} */
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    /** @type {Answer} */
    let answer;
    try {
      answer = serve(request, Buffer.concat(chunks).toString());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      answer = error.answer;
    }
    const { status, body, headers } = answer;
    response.writeHead(status, body === undefined ? headers : { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" || body === undefined ? body : JSON.stringify(body));
  });
}).listen(Number(process.env.PORT), "127.0.0.1");
