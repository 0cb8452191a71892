name: sayso
on:
  pull_request:
    types: [opened, edited, synchronize, reopened]

permissions: {}

concurrency:
  group: sayso-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  sayso:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      actions: read # jobs and their logs
      checks: read # other check runs
      contents: read # settings
      statuses: read # other CI services
      pull-requests: write # the comment
    steps:
      - uses: OWNER/sayso@COMMIT # FILL IN: where you got sayso, and a full commit hash
