name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    outputs:
      seed: ${{ steps.date.outputs.seed }}
    steps:
      - uses: actions/checkout@v5
      # Taken once, so that shards which start after midnight agree.
      - id: date
        run: echo "seed=$(date -u +%Y%m%d)" >> "$GITHUB_OUTPUT"
      - run: cargo build --locked --release --bin playfuzz
      - uses: actions/upload-artifact@v6
        with:
          name: playfuzz
          path: target/release/playfuzz

  shard:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3, 4, 5, 6, 7]
    env:
      SEED: ${{ needs.build.outputs.seed }}
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: playfuzz
      # The witness.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # Status 1 means findings, which the merge reports.
      - run: |
          chmod +x playfuzz
          ./playfuzz run --seed "$SEED" --time 2h --shard "$SHARD/$SHARDS" --out shard || test $? = 1
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  merge:
    needs: [build, shard]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
      - run: |
          chmod +x playfuzz/playfuzz
          playfuzz/playfuzz merge shard-* --out campaign
      - if: always()
        run: playfuzz/playfuzz report campaign
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: campaign
          path: campaign
