# Tests CUDA code on a runner without a GPU. Copy it to .github/workflows/, set the repository
# variable JITCU_REPOSITORY to the git URL of jitcu, and put your own tests in the last step.
name: CUDA tests
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4

      - name: Install jitcu
        env:
          JITCU_REPOSITORY: ${{ vars.JITCU_REPOSITORY }}
        run: |
          git clone --depth 1 "$JITCU_REPOSITORY" "$RUNNER_TEMP/jitcu"
          cd "$RUNNER_TEMP/jitcu"
          tools/dev build -DJITCU_TESTS=OFF
          cmake --install build --prefix "$HOME/.local"
          echo "$HOME/.local/bin" >> "$GITHUB_PATH"

      - name: Run the tests, then look for races and stray accesses
        run: |
          for test in tests/*.cu; do
            jitcu run "$test"
            jitcu check "$test"
          done
