# Verifies a workspace on four runners, and merges their reports.
# Copy it to .github/workflows/judge.yml. In a repository that holds only
# problems, unpack an archive from `make dist` in place of `go build`.
name: judge

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - run: go build -o bin/judge ./judge
      # A cache cannot be updated, so each commit saves its own and starts from
      # the newest.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/judge-ci
          key: judge-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: judge-${{ matrix.shard }}-
      # A failed verdict (exit code 1) and the annotations are left to the merge.
      - name: Verify one shard
        env:
          INDEX: ${{ matrix.shard }}
          COUNT: ${{ strategy.job-total }}
        run: |
          export JUDGE_CACHE=~/.cache/judge-ci GITHUB_ACTIONS=false
          bin/judge verify --shard "$INDEX/$COUNT" --json > "shard-$INDEX.json" || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json
          overwrite: true

  report:
    needs: verify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - run: go build -o bin/judge ./judge
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      # The baseline is the last report of main that passed.
      - uses: actions/cache/restore@v4
        with:
          path: baseline.json
          key: baseline-${{ github.sha }}
          restore-keys: baseline-
      - name: Merge the shards
        run: |
          if [ -f baseline.json ]; then set -- --baseline baseline.json; fi
          bin/judge report shard-*.json --html report.html "$@"
          GITHUB_ACTIONS=false bin/judge report shard-*.json --json > baseline.json
      - uses: actions/cache/save@v4
        if: github.ref == 'refs/heads/main'
        with:
          path: baseline.json
          key: baseline-${{ github.sha }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
          overwrite: true
