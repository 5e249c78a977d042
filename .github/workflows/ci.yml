name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    # Debian, whose Postgres and Chromium packages .ci/run installs.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init
    services:
      eventstore:
        image: eventstore/eventstore:23.10.2-bookworm-slim
        env:
          EVENTSTORE_INSECURE: 'true'
          EVENTSTORE_RUN_PROJECTIONS: None
          EVENTSTORE_TELEMETRY_OPTOUT: 'true'
        options: >-
          --health-cmd "curl --fail --silent http://127.0.0.1:2113/health/live"
          --health-interval 5s
          --health-retries 24
    env:
      EVENTSTORE_URL: esdb://eventstore:2113?tls=false
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
