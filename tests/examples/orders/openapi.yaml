openapi: 3.0.3
info: {title: Orders, version: 1.0.0}
servers: [{url: "https://orders.example.invalid"}]
security: [{bearer: []}]
paths:
  /health:
    get: {security: [], responses: {"200": {description: Up}}}
  /login:
    post:
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [user, password]
              properties: {user: {type: string}, password: {type: string}}
      responses: {"200": {description: A token}}
  /logout:
    post: {responses: {"204": {description: The token is void}}}
  /products:
    get: {responses: {"200": {description: The catalogue}}}
  /customers:
    get:
      parameters: [{name: q, in: query, schema: {type: string}}]
      responses: {"200": {description: The tenant's customers}}
    post:
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name, email]
              properties: {name: {type: string}, email: {type: string, format: email}}
      responses: {"201": {description: Made}}
  /customers/{customerId}:
    parameters: [{name: customerId, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: One customer}}}
    delete: {responses: {"204": {description: Deleted}}}
  /orders:
    get:
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: sort, in: query, schema: {type: string, enum: [total, -total]}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1}}
        - {name: cursor, in: query, schema: {type: string}}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Order"}}
                  next: {type: string, nullable: true}
    post:
      parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/NewOrder"}}}
      responses:
        "201":
          description: Made
          content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
  /orders/batch:
    post:
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [orders]
              properties: {orders: {type: array, items: {$ref: "#/components/schemas/NewOrder"}}}
      responses: {"201": {description: All were made}}
  /orders/export:
    get: {responses: {"200": {description: Every order, content: {text/csv: {}}}}}
  /orders/{orderId}:
    parameters: [{name: orderId, in: path, required: true, schema: {type: string}}]
    get:
      responses:
        "200":
          description: One order
          content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
    patch:
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {quantity: {type: integer}, note: {type: string, nullable: true}}
      responses: {"200": {description: Changed}}
    delete: {responses: {"204": {description: Deleted}}}
  /orders/{orderId}/pay:
    parameters: [{name: orderId, in: path, required: true, schema: {type: string}}]
    post: {responses: {"200": {description: Paid}}}
  /orders/{orderId}/ship:
    parameters: [{name: orderId, in: path, required: true, schema: {type: string}}]
    post: {responses: {"200": {description: Shipped}}}
components:
  securitySchemes: {bearer: {type: http, scheme: bearer}}
  schemas:
    Status: {type: string, enum: [open, paid, shipped]}
    NewOrder:
      type: object
      required: [sku, quantity]
      properties:
        sku: {type: string}
        quantity: {type: integer}
        customerId: {type: string}
        priority: {type: string, enum: [normal, express]}
        note: {type: string}
        tags: {type: array, items: {type: string}}
    Order:
      type: object
      required: [id, sku, quantity, status]
      properties:
        id: {type: string}
        sku: {type: string}
        quantity: {type: integer}
        status: {$ref: "#/components/schemas/Status"}
