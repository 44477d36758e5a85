name: semproof
description: Prove what a pull request does to your contracts, and hold its changeset to it.
inputs:
  base:
    description: The branch that the change is bound for. By default, the pull request's base, or what a push to the default branch started from.
    default: ""
  working-directory:
    description: The folder that holds semproof.yaml.
    default: .
  exec:
    description: Whether to run the commands that semproof.yaml names. Leave it off for forks.
    default: "false"
outputs:
  sarif:
    description: The path of the SARIF report, for github/codeql-action/upload-sarif.
    value: ${{ steps.check.outputs.sarif }}
runs:
  using: composite
  steps:
    - name: Build semproof unless it is installed
      shell: bash
      run: |
        if ! command -v semproof >/dev/null; then
          "$GITHUB_ACTION_PATH/tools/build"
          echo "$GITHUB_ACTION_PATH/build/bin" >>"$GITHUB_PATH"
        fi
    - name: Check
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base || github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        PUSHED_FROM: ${{ github.ref_name == github.event.repository.default_branch && github.event.before || '' }}
        BODY: ${{ github.event.pull_request.body }}
        EXEC: ${{ inputs.exec }}
        SKIP: ${{ contains(github.event.pull_request.labels.*.name, 'skip-changeset') }}
        MAJOR: ${{ contains(github.event.pull_request.labels.*.name, 'allow-major') }}
      run: |
        out=$(mktemp -d "$RUNNER_TEMP/semproof.XXXXXX")
        echo "sarif=$out/report.sarif" >>"$GITHUB_OUTPUT"
        options=(--format github --report "sarif=$out/report.sarif" --report "markdown=$out/review.md")
        if [[ -z $BASE && $PUSHED_FROM == *[!0]* ]]; then BASE=$PUSHED_FROM; fi
        if [[ -n $BASE ]]; then options+=("--base=$BASE"); fi
        if [[ $GITHUB_EVENT_NAME == pull_request* ]]; then
          printf '%s\n' "$BODY" >"$out/body.md"
          options+=(--pr-body "$out/body.md")
        fi
        if [[ $EXEC != true ]]; then options+=(--no-exec); fi
        if [[ $SKIP == true ]]; then options+=(--skip-changeset); fi
        if [[ $MAJOR == true ]]; then options+=(--allow-major); fi
        status=0
        semproof check "${options[@]}" || status=$?
        if [[ -f $out/review.md ]]; then cat "$out/review.md" >>"$GITHUB_STEP_SUMMARY"; fi
        exit "$status"
