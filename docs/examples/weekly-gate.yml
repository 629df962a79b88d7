# Copy it to .github/workflows. docs/gate.md explains the steps.
name: Weekly load test

on:
  schedule:
    - cron: "0 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    env:
      KNEEPOINT_DB: runs.db
      BASE_URL: http://127.0.0.1:8080
    steps:
      - uses: actions/checkout@v4

      # The two files that `packaging/dev package` builds.
      - name: Install Kneepoint
        run: apt-get update && apt-get install -y --no-install-recommends curl ./load/packages/kneepoint*.deb

      - name: Start the server
        run: |
          ./load/start-server >server.log 2>&1 &
          curl --silent --fail --retry 30 --retry-delay 1 --retry-all-errors "$BASE_URL/api/health"

      - name: Measure
        env:
          API_KEY: ${{ secrets.API_KEY }}
        run: |
          kneepoint run load/api.toml --label weekly
          # A neighbour on a shared runner may have spoiled a stage. With none to repeat, this exits with 2.
          kneepoint rerun weekly || test $? = 2

      # A factor of 50 allows for a runner that is unlike the baseline's machine. On like ones, use 1.25.
      - name: Gate
        run: >
          kneepoint gate weekly --baseline docs/performance.md --latency-factor 50
          --junit gate.xml --summary "$GITHUB_STEP_SUMMARY"

      - name: Write the report
        if: always()
        run: kneepoint export weekly --output report.html && kneepoint export weekly --output run.json

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: load-test
          path: |
            gate.xml
            report.html
            run.json
            server.log
