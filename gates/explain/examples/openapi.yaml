operation-added:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}, post: {}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

operation-removed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}, post: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

parameter-added:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {parameters: [{in: query, name: zone}]}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

parameter-removed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {parameters: [{in: query, name: zone}]}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

parameter-requirement:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {parameters: [{in: query, name: zone}]}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {parameters: [{in: query, name: zone, required: true}]}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

serialisation-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {parameters: [{in: query, name: zone, schema: {type: array}}]}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {parameters: [{in: query, name: zone, schema: {type: array}, explode: false}]}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

body-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {required: false}}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {required: true}}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

media-type-added:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {content: {text/csv: {}}}}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {content: {text/csv: {}, text/xml: {}}}}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

media-type-removed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {content: {text/csv: {}, text/xml: {}}}}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {content: {text/csv: {}}}}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

response-added:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {responses: {200: {}}}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {responses: {200: {}, 404: {}}}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

response-removed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {responses: {200: {}, 202: {}}}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {responses: {200: {}}}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

security-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {security: [{oauth: [read]}]}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {security: [{oauth: [read, admin]}]}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

sunset-broken:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {deprecated: true, x-sunset: 2031-06-30}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {deprecated: true, x-sunset: 2031-01-31}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

deprecation-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {deprecated: true}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

stability-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {x-stability-level: stable}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {x-stability-level: alpha}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

servers-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      servers: [{url: https://shop.test/v1}]
      paths: {/parcels: {get: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      servers: [{url: https://api.shop.test/v1}]
      paths: {/parcels: {get: {}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:1

base-path-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      servers: [{url: https://shop.test/v1}]
      paths: {/parcels: {get: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      servers: [{url: https://shop.test/v2}]
      paths: {/parcels: {get: {}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

links-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {responses: {201: {links: {made: {operationId: getParcel}}}}}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {responses: {201: {}}}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

operation-id-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {operationId: listParcels}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {operationId: getParcels}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

component-added:
  before:
    api.yaml: |
      openapi: 3.1.0
      components: {schemas: {Order: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      components: {schemas: {Order: {}, Refund: {}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

component-removed:
  before:
    api.yaml: |
      openapi: 3.1.0
      components: {schemas: {Order: {}, Refund: {}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      components: {schemas: {Order: {}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

unused-component-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}}}
      components: {schemas: {Draft: {type: string}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {}}}
      components: {schemas: {Draft: {type: integer}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:3

field-unread:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {required: false}}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {post: {requestBody: {requierd: true}}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:2

api-reworded:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {summary: List}}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths: {/parcels: {get: {summary: List parcels}}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:1

union-ambiguous:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths:
        /pets:
          post:
            requestBody:
              content:
                application/json:
                  schema: {oneOf: [{required: [name]}]}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths:
        /pets:
          post:
            requestBody:
              content:
                application/json:
                  schema: {oneOf: [{required: [name]}, {required: [id]}]}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:8

discriminator-changed:
  before:
    api.yaml: |
      openapi: 3.1.0
      paths:
        /pets:
          post:
            requestBody:
              content:
                application/json:
                  schema: {discriminator: {propertyName: kind}}
  after:
    api.yaml: |
      openapi: 3.1.0
      paths:
        /pets:
          post:
            requestBody:
              content:
                application/json:
                  schema: {discriminator: {propertyName: species}}
  run: semproof diff main:api.yaml api.yaml
  at: api.yaml:8
