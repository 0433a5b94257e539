name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The steps of .ci/run, side by side.
  check:
    name: ${{ matrix.suite }}
    strategy:
      fail-fast: false
      matrix:
        suite: [check-generated, lint, test, test-slow, test-cluster, test-web]
    runs-on: ubuntu-latest
    container:
      # Debian, since Ubuntu's Chromium is a snap.
      image: golang:1.26
      # The tests keep their databases in /dev/shm if it has room.
      options: --shm-size=6g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -qq -y bzip2 zstd
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      # Suites build with different flags, so each has a cache of its own. A key is written only once,
      # so each commit saves under a new one and starts from the latest.
      - uses: actions/cache@v4
        with:
          path: |
            /go/pkg/mod
            ~/.cache/go-build
            ~/.cache/golangci-lint
            ~/.npm
          key: ${{ matrix.suite }}:${{ hashFiles('go.sum') }}:${{ github.sha }}
          restore-keys: |
            ${{ matrix.suite }}:${{ hashFiles('go.sum') }}:
            ${{ matrix.suite }}:
      - run: make ${{ matrix.suite }}

  dist:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5 # which caches modules and builds
        with:
          go-version-file: go.mod
      - run: make dist
      - run: GOOS=windows go build -o /dev/null .

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: docker build .
