# Has every object of OpenAPI 3.2, for the test that mutates each position.
openapi: 3.2.0
$self: https://depot.test/openapi
jsonSchemaDialect: https://json-schema.org/draft/2020-12/schema
info: {title: Depot, version: 1.0.0, license: {name: MIT}}
servers:
  - url: https://{region}.depot.test/{edition}
    name: live
    variables:
      region: {default: eu}
      edition: {default: v1, enum: [v1, v2]}
security: [{key: []}]
tags: [{name: parcels, kind: nav}]
paths:
  /parcels/{id}:
    $ref: "#/components/pathItems/Parcel"
    parameters: [{name: id, in: path, required: true, style: label, schema: {type: integer, format: int64}}]
    delete:
      deprecated: true
      servers: [{url: https://admin.depot.test/v1}]
      security: [{oauth: [write]}, {token: []}]
      responses: {"204": {description: gone}, "404": {$ref: "#/components/responses/Problem"}}
  /parcels:
    query:
      operationId: findParcels
      parameters:
        - name: filter
          in: querystring
          content:
            application/x-www-form-urlencoded:
              schema: {type: object, properties: {zones: {type: array, items: {type: string}}}}
              encoding: {zones: {style: pipeDelimited, allowReserved: true}}
        - {name: session, in: cookie, style: cookie, schema: {type: array, items: {type: string}}}
      responses:
        "200":
          summary: one a line
          headers: {X-Total: {$ref: "#/components/headers/Total"}}
          content: {application/jsonl: {$ref: "#/components/mediaTypes/Stream"}}
          links: {first: {operationId: getParcel, parameters: {id: "$response.body#/id"}}}
    post:
      parameters: [{$ref: "#/components/parameters/DryRun"}]
      requestBody: {$ref: "#/components/requestBodies/Upload"}
      responses: {"202": {description: queued}, default: {$ref: "#/components/responses/Problem"}}
      callbacks:
        sent: {$ref: "#/components/callbacks/Notice"}
        lost:
          "{$request.body#/url}":
            post:
              requestBody: {content: {application/cbor: {schema: {type: integer, minimum: 1}}}}
              responses: {"200": {description: noted}}
    additionalOperations:
      PURGE:
        requestBody:
          content:
            multipart/mixed:
              prefixEncoding: [{contentType: application/json}]
              itemEncoding: {contentType: multipart/mixed, itemEncoding: {contentType: image/png}}
        responses: {"200": {description: purged}}
webhooks:
  weighed:
    post:
      requestBody:
        content:
          application/xml:
            schema:
              type: object
              xml: {name: weight}
              properties: {grams: {type: integer, xml: {nodeType: attribute}}}
      responses: {"200": {description: noted}}
      callbacks: {receipt: {$ref: "#/components/callbacks/Notice"}}
components:
  pathItems:
    Parcel:
      get:
        operationId: getParcel
        responses:
          "200":
            description: a parcel
            content: {application/json: {schema: {$ref: "#/components/schemas/Parcel"}}}
  parameters:
    DryRun: {name: dry, in: query, allowEmptyValue: true, schema: {type: boolean, default: false}}
  headers:
    Total: {required: true, schema: {type: integer, minimum: 0}}
  mediaTypes:
    Stream: {itemSchema: {$ref: "#/components/schemas/Parcel"}}
  requestBodies:
    Upload:
      required: true
      content:
        multipart/form-data:
          schema:
            type: object
            properties:
              parcel: {$ref: "#/components/schemas/Parcel"}
              photo: {type: string, contentMediaType: image/png, contentEncoding: base64}
          encoding:
            photo: {contentType: image/png, headers: {X-Pages: {$ref: "#/components/headers/Total"}}}
  responses:
    Problem:
      description: a fault
      content: {application/json: {schema: {type: object, properties: {code: {enum: [late, lost]}}}}}
  callbacks:
    Notice:
      "{$request.body#/url}":
        post:
          requestBody: {content: {application/json: {schema: {type: string, format: uuid}}}}
          responses: {"200": {description: noted}}
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
    token: {type: http, scheme: bearer, bearerFormat: JWT}
    oauth:
      type: oauth2
      oauth2MetadataUrl: https://id.depot.test/meta
      flows:
        deviceAuthorization:
          deviceAuthorizationUrl: https://id.depot.test/device
          tokenUrl: https://id.depot.test/token
          refreshUrl: https://id.depot.test/refresh
          scopes: {write: may change parcels}
  schemas:
    Parcel:
      oneOf: [{$ref: "#/components/schemas/Box"}, {$ref: "#/components/schemas/Tube"}]
      discriminator:
        propertyName: kind
        mapping: {box: Box, tube: "#/components/schemas/Tube"}
        defaultMapping: Box
    Box:
      type: object
      required: [kind]
      properties:
        kind: {type: string}
        id: {type: integer, readOnly: true}
        label: {type: string, maxLength: 40, default: none}
    Tube:
      type: object
      required: [kind]
      properties:
        kind: {type: string}
        length: {type: [number, "null"], exclusiveMinimum: 0, default: 1}
        pin: {type: string, writeOnly: true, pattern: "^[0-9]+$"}
    Draft: {type: object, properties: {note: {type: string}}}
