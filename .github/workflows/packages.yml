# A tag such as v1.2.0 makes every package of that version. Nothing is published.
name: packages
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  packages:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - name: Hold the tag to package.json
        run: |
          grep -qF "\"version\": \"${GITHUB_REF_NAME#v}\"" package.json
      - run: tools/package packages
      - run: tests/packages/try packages npm arm64
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: packages
