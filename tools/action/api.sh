# shellcheck shell=bash
# Calls GitHub's REST API for the action's scripts. Needs curl, GITHUB_API_URL and TOKEN.

# Usage: api METHOD PATH [CURL OPTION...]. Prints the answer, and fails on an error status.
# The token goes through a pipe, so that it is in no process's arguments.
api() {
  curl --silent --show-error --fail --max-time 30 --request "$1" \
    --header @<(printf 'Authorization: Bearer %s\n' "$TOKEN") \
    --header 'Accept: application/vnd.github+json' \
    "${@:3}" "$GITHUB_API_URL/$2"
}
