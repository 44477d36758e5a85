# Has every object of Swagger 2.0, for the test that mutates each position.
swagger: "2.0"
info: {title: Depot, version: 1.0.0}
host: depot.test
basePath: /v1
schemes: [https]
consumes: [application/json]
produces: [application/xml]
security: [{oauth: [read]}]
paths:
  /parcels:
    parameters: [{$ref: "#/parameters/Zones"}]
    get:
      schemes: [http]
      responses:
        "200":
          description: parcels
          headers: {X-Total: {type: integer, minimum: 0}}
          schema: {type: array, items: {$ref: "#/definitions/Parcel"}}
        default: {$ref: "#/responses/Problem"}
    post:
      consumes: [application/yaml]
      security: [{basic: []}]
      parameters: [{name: parcel, in: body, required: true, schema: {$ref: "#/definitions/Parcel"}}]
      responses: {"201": {description: made}}
    patch:
      parameters: [{name: note, in: body, schema: {type: string}}]
      responses: {"200": {description: done}}
x-ms-paths:
  /parcels?photo:
    put:
      consumes: [multipart/form-data]
      parameters:
        - {name: photo, in: formData, type: file, required: true}
        - {name: tags, in: formData, type: array, items: {type: string}, collectionFormat: multi}
      responses: {"200": {description: kept}}
parameters:
  Zones: {name: zones, in: query, type: array, collectionFormat: pipes, items: {type: integer}}
  Unused: {name: page, in: query, type: integer}
responses:
  Problem: {description: a fault, schema: {type: string}}
securityDefinitions:
  basic: {type: basic}
  oauth: {type: oauth2, flow: application, tokenUrl: https://id.depot.test/token, scopes: {read: may read}}
definitions:
  Parcel:
    type: object
    discriminator: kind
    required: [kind]
    properties: {kind: {type: string}, note: {type: string, x-nullable: true}}
  Box:
    allOf: [{$ref: "#/definitions/Parcel"}, {properties: {sides: {type: integer, maximum: 6}}}]
