name: sayso
description: Checks a pull request's description against its diff and its CI.

inputs:
  fail-on:
    description: contradicted, unbacked or undisclosed. Empty leaves it to the base commit's settings.
    default: contradicted
  min-confidence:
    description: Only findings of this confidence or more, 0 to 1, fail. Empty leaves it to the base commit's settings.
    default: ""
  wait:
    description: How long to wait for running jobs, as in 90s or 20m. 0 does not wait.
    default: 20m
  comment:
    description: Whether to keep one comment with the report up to date.
    default: "true"
  pull-request:
    description: A URL or OWNER/REPO#N. By default, that of the event.
    default: ""
  token:
    description: The token for GitHub's API.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # -I keeps the current folder, which may hold the pull request, off Python's path.
    - name: Install sayso
      shell: bash
      run: |
        if ! python3 -I -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
          echo "::error::sayso needs Python 3.11 or newer: run actions/setup-python before it"
          exit 2
        fi
        python3 -I -m venv "$RUNNER_TEMP/sayso"
        "$RUNNER_TEMP/sayso/bin/python" -I -m pip install --quiet --disable-pip-version-check \
          -c "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
    - name: Check the description
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        FAIL_ON: ${{ inputs.fail-on }}
        MIN_CONFIDENCE: ${{ inputs.min-confidence }}
        WAIT: ${{ inputs.wait }}
        COMMENT: ${{ inputs.comment }}
        PULL_REQUEST: ${{ inputs.pull-request }}
      run: |
        words=(pr --allow-unfinished)
        if [ -n "$FAIL_ON" ]; then words+=("--fail-on=$FAIL_ON"); fi
        if [ -n "$MIN_CONFIDENCE" ]; then words+=("--min-confidence=$MIN_CONFIDENCE"); fi
        if [ "${WAIT:-0}" != 0 ]; then words+=("--wait-limit=$WAIT"); fi
        case "$COMMENT" in
          true) words+=(--comment) ;;
          false) ;;
          *) echo "::error::sayso: the input 'comment' must be true or false"; exit 2 ;;
        esac
        if [ -n "$PULL_REQUEST" ]; then words+=(-- "$PULL_REQUEST"); fi
        "$RUNNER_TEMP/sayso/bin/python" -I -m sayso "${words[@]}"
