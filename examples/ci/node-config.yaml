# A GitHub Actions workflow for a repository that holds:
#
#   package.json      with mco-render among its devDependencies
#   release/          from `mco-render extract`
#   root-ca.crt
#   clusters/<name>/  install-config.yaml, manifests/ and golden/
#
# Git drops an empty folder: give a cluster without manifests a manifests/.gitkeep.
#
# Copy it to .github/workflows/. To accept a change, run the render below without --check and commit golden/.
name: Node configuration
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        cluster: [lab, production]
    env:
      CLUSTER: clusters/${{ matrix.cluster }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci

      - name: Lint the manifests
        run: npx mco-render lint --strict --release release -o github "$CLUSTER/manifests"

      - name: Compare with the golden files
        run: >-
          npx mco-render render --check --redact --release release --root-ca root-ca.crt
          --install-config "$CLUSTER/install-config.yaml" --manifests "$CLUSTER/manifests" --dest-dir "$CLUSTER/golden"

      - name: Say what the change does to the nodes
        run: |
          # A new cluster has nothing to compare with.
          git cat-file -e "HEAD^:$CLUSTER/golden" || exit 0
          before=$(mktemp -d)
          git archive "HEAD^:$CLUSTER/golden" | tar -x -C "$before"
          # Status 1 means that there are differences, which is no failure here.
          npx mco-render diff "$before" "$CLUSTER/golden" -o markdown >>"$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
