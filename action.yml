name: semproof
description: Prove what a pull request does to your contracts, and hold its changeset to it.
inputs:
  base:
    description: The branch that the change is bound for. By default, what the pull request, the merge queue's entry or the push to the default branch was put on top of.
    default: ""
  working-directory:
    description: The folder that holds semproof.yaml.
    default: .
  exec:
    description: Whether to run the commands that semproof.yaml names. Leave it off for forks.
    default: "false"
  require-coverage:
    description: Whether a changed file that no contract covers makes the check not measured.
    default: "false"
  comment:
    description: Whether to keep the contract review in one comment on the pull request. Needs `pull-requests` write permission.
    default: "false"
  token:
    description: Reads the labels behind a merge queue or a push, and writes the comment. semproof and the repository's commands never get it.
    default: ${{ github.token }}
outputs:
  sarif:
    description: The path of the SARIF report, for github/codeql-action/upload-sarif.
    value: ${{ steps.check.outputs.sarif }}
  review:
    description: The path of the contract review, in Markdown.
    value: ${{ steps.check.outputs.review }}
runs:
  using: composite
  steps:
    - name: Look for an installed semproof
      id: installed
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        if ! "$GITHUB_ACTION_PATH/tools/launch" --is-installed; then
          source=$(cd "$GITHUB_ACTION_PATH" && find . -type f -not -path './.git/*' -print0 | sort -z | xargs -0 cat /etc/os-release | sha256sum)
          echo "key=semproof-$RUNNER_ARCH-${source::32}" >>"$GITHUB_OUTPUT"
        fi
    - name: Restore an earlier build
      id: restored
      if: steps.installed.outputs.key
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/semproof-build
        key: ${{ steps.installed.outputs.key }}
    - name: Put semproof on the path, building it if need be
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        command=$(SEMPROOF_BUILD="$RUNNER_TEMP/semproof-build" "$GITHUB_ACTION_PATH/tools/launch" --print-command)
        folder=$(mktemp -d "$RUNNER_TEMP/semproof-bin.XXXXXX")
        printf '#!/usr/bin/env bash\nexec %s "$@"\n' "$command" >"$folder/semproof"
        chmod +x "$folder/semproof"
        echo "$folder" >>"$GITHUB_PATH"
    # Saved before the check, since a job that fails saves nothing at its end.
    - name: Keep the build
      if: steps.installed.outputs.key && steps.restored.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/semproof-build
        key: ${{ steps.installed.outputs.key }}
    - name: Find the labels behind a merge queue or a push
      id: labels
      if: github.event_name == 'merge_group' || github.event_name == 'push'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PUSHED_FROM: ${{ github.ref_name == github.event.repository.default_branch && github.event.before || '' }}
        TOKEN: ${{ inputs.token }}
      run: |
        "$GITHUB_ACTION_PATH/tools/action/find-labels" "$PUSHED_FROM" >>"$GITHUB_OUTPUT"
    # For a pull request, semproof finds the base itself: the first parent of the merge commit that
    # is checked out. The commit that the event gives as the base can be older.
    - name: Check
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        PUSHED_FROM: ${{ github.ref_name == github.event.repository.default_branch && github.event.before || '' }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        BODY: ${{ github.event.pull_request.body }}
        EXEC: ${{ inputs.exec }}
        COVERAGE: ${{ inputs.require-coverage }}
        SKIP: ${{ contains(github.event.pull_request.labels.*.name, 'skip-changeset') || steps.labels.outputs.skip == 'true' }}
        MAJOR: ${{ contains(github.event.pull_request.labels.*.name, 'allow-major') || steps.labels.outputs.major == 'true' }}
      run: |
        if [[ $GITHUB_EVENT_NAME == pull_request_target ]] && ! git merge-base --is-ancestor "$PULL_REQUEST_HEAD" HEAD; then
          echo "::error title=semproof::The pull request is not checked out, so nothing was measured. Give actions/checkout its head as ref."
          exit 3
        fi
        out=$(mktemp -d "$RUNNER_TEMP/semproof.XXXXXX")
        echo "sarif=$out/report.sarif" >>"$GITHUB_OUTPUT"
        echo "review=$out/review.md" >>"$GITHUB_OUTPUT"
        options=(--format github --report "sarif=$out/report.sarif" --report "markdown=$out/review.md")
        if [[ -z $BASE && $GITHUB_EVENT_NAME == push && $PUSHED_FROM == *[!0]* ]]; then BASE=$PUSHED_FROM; fi
        if [[ -n $BASE ]]; then options+=("--base=$BASE"); fi
        if [[ $GITHUB_EVENT_NAME == pull_request* ]]; then
          printf '%s\n' "$BODY" >"$out/body.md"
          options+=(--pr-body "$out/body.md")
        fi
        if [[ $EXEC != true ]]; then options+=(--no-exec); fi
        if [[ $COVERAGE == true ]]; then options+=(--require-coverage); fi
        if [[ $SKIP == true ]]; then options+=(--skip-changeset); fi
        if [[ $MAJOR == true ]]; then options+=(--allow-major); fi
        status=0
        semproof check "${options[@]}" || status=$?
        if [[ -f $out/review.md ]]; then cat "$out/review.md" >>"$GITHUB_STEP_SUMMARY"; fi
        exit "$status"
    - name: Keep the comment up to date
      id: comment
      if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        KEY: ${{ inputs.working-directory }}
        REVIEW: ${{ steps.check.outputs.review }}
        TOKEN: ${{ inputs.token }}
      run: |
        "$GITHUB_ACTION_PATH/tools/action/comment" "$PULL_REQUEST" "$KEY" "$REVIEW"
