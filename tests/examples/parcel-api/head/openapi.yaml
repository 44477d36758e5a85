openapi: 3.1.0
info: {title: Depot, version: 1.0.0}
servers: [{url: https://depot.test/v1}]
paths:
  /parcels:
    post:
      requestBody:
        content:
          application/json:
            schema:
              oneOf: [$ref: "#/components/schemas/Box", $ref: "#/components/schemas/Tube"]
              discriminator: {propertyName: kind}
      responses:
        "201":
          description: Booked
          content:
            application/json:
              schema:
                properties:
                  state: {enum: [booked, sent, held]}
components:
  schemas:
    Box: {type: object, required: [kind]}
    Tube: {type: object, required: [kind], properties: {length: {type: integer}}}
