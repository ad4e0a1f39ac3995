# Checks a fleet, and says in one comment what a pull request does to its nodes.
#
# 1. Make this folder the root of a repository, and move this file to .github/workflows/.
# 2. Add mco-render to the devDependencies of a package.json.
# 3. Run `npx mco-render fleet render fleet.yaml` and commit golden/. Do the same to accept each later change.
name: Node configuration
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: node-config-${{ github.ref }}
  cancel-in-progress: true
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # HEAD is the pull request merged into its base, so HEAD^ is the base.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci

      - name: Lint the manifests
        run: npx mco-render fleet lint fleet.yaml

      - name: Check that the snapshots are up to date
        if: ${{ !cancelled() }}
        run: npx mco-render fleet check fleet.yaml

      - name: Compare with the snapshots of the base
        id: compare
        if: ${{ !cancelled() }}
        run: |
          rm -rf golden
          if git rev-parse --quiet --verify HEAD^:golden; then git restore --source HEAD^ golden; fi
          # Changes and failed clusters are what the comment is for. Only a run without a result fails here.
          npx mco-render fleet check fleet.yaml -o markdown >comment.md || [ -s comment.md ]
          printf '\n%s\n' "_Compared with the snapshots of the base branch._" >>comment.md
          cat comment.md >>"$GITHUB_STEP_SUMMARY"

      - name: Comment on the pull request
        # A fork's token cannot write. Its pull request has the job's summary instead.
        if: ${{ !cancelled() && steps.compare.outcome == 'success' && !github.event.pull_request.head.repo.fork }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none
