prediction-failed:
  after:
    limit.c: &limit "if (count <= 200) accept();"
  run: semproof ablate --file limit.c --anchor 200 --replacement 201 -- grep -q accept limit.c
  at: limit.c

ablation-unproven:
  after:
    limit.c: *limit
  run: semproof ablate --file limit.c --anchor 200 --replacement 201 -- false
  at: limit.c

ablation-recovered:
  after:
    limit.c: *limit
  run: |
    semproof ablate --file limit.c --anchor 200 --replacement 201 -- sh -c 'kill -KILL $PPID'
    semproof ablate --restore
  at: limit.c

restore-unproven:
  after:
    limit.c: *limit
  run: |
    semproof ablate --file limit.c --anchor 200 --replacement 201 -- sh -c 'kill -KILL $PPID'
    echo '// newer work' >>limit.c
    semproof ablate --restore
  at: limit.c

gate-failed:
  before:
    semproof.yaml: "{version: 1, gates: [{name: unit, run: exit 1}]}"
  run: semproof gates run
  at: semproof.yaml:1

gate-not-measured:
  before:
    semproof.yaml: "{version: 1, gates: [{name: unit, run: exit 3}]}"
  run: semproof gates run
  at: semproof.yaml:1

gate-unrun:
  before:
    semproof.yaml: "{version: 1, gates: [{name: unit, run: make test}, {name: lint, run: make lint}]}"
  after:
    ran.txt: "make lint :: exit 0"
  run: semproof gates reconcile --ran ran.txt
  at: semproof.yaml:1

gate-dropped:
  before:
    semproof.yaml: "{version: 1, gates: [{name: unit, run: make test}, {name: lint, run: make lint}]}"
  after:
    semproof.yaml: "{version: 1, gates: [{name: lint, run: make lint}]}"
  run: semproof gates list
  at: semproof.yaml

gate-unreachable:
  before:
    semproof.yaml: "{version: 1, gates: [{name: unit, run: make test, paths: [scr/**]}]}"
    src/limit.c: *limit
  run: semproof gates list
  at: semproof.yaml:1

record-stale:
  before:
    semproof.yaml: "{version: 1, gates: [{name: unit, run: exit 0}]}"
    limit.c: *limit
  run: |
    semproof gates run --record run.json
    echo '// after the run' >>limit.c
    semproof gates reconcile --ran run.json
  at: run.json:3

fence-crossed:
  before:
    billing/total.c: "int total;"
  after:
    login/session.c: "int session;"
  run: semproof fence --within billing
  at: login/session.c

fence-new-code:
  before:
    codes.json: '{"codes": ["EXPIRED"]}'
  after:
    codes.json: '{"codes": ["EXPIRED", "REVOKED"]}'
  run: semproof fence --no-new-codes
  at: codes.json:1

artifact-stale:
  before:
    semproof.yaml: "{version: 1, generated: [{run: sort names.txt >sorted.txt, paths: sorted.txt}]}"
    names.txt: "ada\n"
    sorted.txt: "ada\n"
  after:
    names.txt: "grace\nada\n"
  run: semproof generated
  at: sorted.txt

generator-failed:
  before:
    semproof.yaml: "{version: 1, generated: [{run: sort absent.txt >sorted.txt, paths: sorted.txt}]}"
    sorted.txt: "ada\n"
  run: semproof generated
  at: semproof.yaml:1

shard-missing:
  after:
    count.schema.json: '{"type": "integer"}'
    a.json: "1"
    b.json: "2"
  run: |
    semproof validate --schema count.schema.json a.json b.json --shard 1/2 --format json >shard-1.json
    semproof merge shard-1.json
  at: ""

self-test-failed:
  run: |
    PATH=$(dirname "$(type -P semproof)")  # an installation without the `grep` that a case runs
    semproof ablate --self-test
  at: ""

engines-disagree:
  after:
    name.schema.json: '{"$schema": "http://json-schema.org/draft-07/schema#", "pattern": "^\\p{Lu}"}'
    name.json: '"Émile"'
  run: semproof validate --cross-check --schema name.schema.json name.json
  at: name.json:1
