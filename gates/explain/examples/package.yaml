engine-narrowed:
  before: {package.json: &node18 '{"name": "shop", "engines": {"node": ">=18"}}'}
  after: {package.json: &node22 '{"name": "shop", "engines": {"node": ">=22"}}'}
  run: &diff semproof diff main:package.json package.json
  at: package.json:1

engine-widened:
  before: {package.json: *node22}
  after: {package.json: *node18}
  run: *diff
  at: package.json:1

entry-point-esm-only:
  before: {package.json: '{"name": "shop", "main": "index.js"}'}
  after: {package.json: '{"name": "shop", "main": "index.js", "type": "module"}'}
  run: *diff
  at: package.json:1

entry-point-invalid:
  before: {package.json: '{"name": "shop", "exports": "./lib/index.js"}'}
  after: {package.json: '{"name": "shop", "exports": "lib/index.js"}'}
  run: *diff
  at: package.json:1

peer-narrowed:
  before: {package.json: &both '{"name": "shop", "peerDependencies": {"react": "^17 || ^18"}}'}
  after: {package.json: &newest '{"name": "shop", "peerDependencies": {"react": "^18"}}'}
  run: *diff
  at: package.json:1

peer-widened:
  before: {package.json: *newest}
  after: {package.json: *both}
  run: *diff
  at: package.json:1

platform-added:
  before: {package.json: '{"name": "shop", "cpu": ["x64"]}'}
  after: {package.json: '{"name": "shop", "cpu": ["x64", "arm64"]}'}
  run: *diff
  at: package.json:1

platform-dropped:
  before: {package.json: '{"name": "shop"}'}
  after: {package.json: '{"name": "shop", "os": ["!win32"]}'}
  run: *diff
  at: package.json:1

key-retired:
  before: {keys.json: '{"category": "api", "keys": ["api/Cache:ttl"]}'}
  after: {keys.json: '{"category": "api", "keys": ["api/Cache:ttl [RETIRED]"]}'}
  run: semproof diff main:keys.json keys.json
  at: keys.json:1

name-added:
  before: {api.json: '{"entry": ".", "exports": ["Order (type)"]}'}
  after: {api.json: '{"entry": ".", "exports": ["Order (type)", "Refund (type)"]}'}
  run: semproof diff main:api.json api.json
  at: api.json:1

name-removed:
  before: {package.json: '{"name": "shop", "exports": {".": "./index.js", "./cart": "./cart.js"}}'}
  after: {package.json: '{"name": "shop", "exports": {".": "./index.js"}}'}
  run: *diff
  at: package.json:1

value-of-name-changed:
  before: {defaults.json: '{"category": "api", "defaults": ["api/Cache:ttl = 60"]}'}
  after: {defaults.json: '{"category": "api", "defaults": ["api/Cache:ttl = 300"]}'}
  run: semproof diff main:defaults.json defaults.json
  at: defaults.json:1

schema-code-changed:
  before:
    text.js: &library |
      // Stands for z.string().max(max).refine(test), so that nothing needs to be installed.
      export const text = (max, test) => ({"~standard": {
        validate: (value) => (value.length <= max && test(value) ? {value} : {issues: [{}]}),
        jsonSchema: {input: () => ({type: "string", maxLength: max})},
      }});
    schemas.js: |
      import {text} from "./text.js";
      export const Mail = text(100, (mail) => mail.includes("@"));
  after:
    schemas.js: |
      import {text} from "./text.js";
      export const Mail = text(100, (mail) => mail.endsWith(".org"));
  run: &zod semproof diff main:schemas.js schemas.js --kind zod
  at: schemas.js:2

witness-unconfirmed:
  before:
    text.js: *library
    schemas.js: |
      import {text} from "./text.js";
      export const Code = text(100, (code) => /^[0-9]{4}$/.test(code));
  after:
    schemas.js: |
      import {text} from "./text.js";
      export const Code = text(50, (code) => /^[0-9]{4}$/.test(code));
  run: *zod
  at: schemas.js:2
