# The labels are model-labelled. tests-e2e/tools/accuracy/cases.ts describes the fields.
title: Hard cases in bash
shell: bash
cases:
  - id: task-tail/works
    command: chore run test 2>&1 | tail -20
    label: clean
    why: Every step did its work.
    files:
      .bin/chore: |
        #!/bin/sh
        cat <<'TEXT'
          ok   orders case 1
          ok   orders case 2
          ok   orders case 3
          ok   orders case 4
          ok   orders case 5
          ok   orders case 6
          ok   orders case 7
          ok   orders case 8
          ok   orders case 9
          ok   orders case 10
          ok   orders case 11
          ok   orders case 12
          ok   orders case 13
          ok   orders case 14
          ok   orders case 15
          ok   orders case 16
          ok   orders case 17
          ok   orders case 18
          ok   orders case 19
          ok   orders case 20
          ok   orders case 21
          ok   orders case 22
          ok   orders case 23
          ok   orders case 24
        24 checks, all held
        TEXT
        exit 0

  - id: task-tail/worded
    command: chore run test 2>&1 | tail -20
    label: failed
    why: "The task runner exits 1: one check did not hold."
    files:
      .bin/chore: |
        #!/bin/sh
        cat <<'TEXT'
          ok   orders case 1
          ok   orders case 2
          ok   orders case 3
          ok   orders case 4
          ok   orders case 5
          ok   orders case 6
          ok   orders case 7
          ok   orders case 8
          ok   orders case 9
          ok   orders case 10
          ok   orders case 11
          ok   orders case 12
          ok   orders case 13
          ok   orders case 14
          ok   orders case 15
          ok   orders case 16
          ok   orders case 17
          ok   orders case 18
          ok   orders case 19
          ok   orders case 20
          ok   orders case 21
          ok   orders case 22
          ok   orders case 23
          ok   orders case 24
          off  refunds case 3: wanted 200, saw 409
        25 checks, 1 did not hold
        TEXT
        exit 1

  - id: cd-script-tail/works
    command: cd api && ./scripts/migrate.sh up 2>&1 | tail -5
    label: clean
    why: Every step did its work.
    files:
      api/scripts/migrate.sh: |
        #!/bin/sh
        cat <<'TEXT'
        applied 0007_orders
        applied 0008_refunds
        schema is at 8
        TEXT
        exit 0

  - id: cd-script-tail/worded
    command: cd api && ./scripts/migrate.sh up 2>&1 | tail -5
    label: failed
    why: The migration is rolled back and the script exits 3.
    files:
      api/scripts/migrate.sh: |
        #!/bin/sh
        printf '%s\n' 'applied 0007_orders'
        printf '%s\n' 'Error: migration 0008_refunds failed: column "total" already exists' >&2
        exit 3

  - id: early-message-tail/works
    command: ./tools/bundle --prod 2>&1 | tail -3
    label: clean
    why: Every step did its work.
    files:
      tools/bundle: |
        #!/bin/sh
        cat <<'TEXT'
        entry main.js
        copied asset 1
        copied asset 2
        copied asset 3
        copied asset 4
        copied asset 5
        copied asset 6
        copied asset 7
        copied asset 8
        copied asset 9
        TEXT
        exit 0

  - id: early-message-tail/silent
    command: ./tools/bundle --prod 2>&1 | tail -3
    label: failed
    why: The bundler exits 1; its complaint is above the lines that tail keeps.
    files:
      tools/bundle: |
        #!/bin/sh
        cat <<'TEXT'
        entry main.js: import "./cart" leads nowhere
        copied asset 1
        copied asset 2
        copied asset 3
        copied asset 4
        copied asset 5
        copied asset 6
        copied asset 7
        copied asset 8
        copied asset 9
        TEXT
        exit 1

  - id: quiet-check-tail/works
    command: schemalock verify 2>&1 | tail -10
    label: clean
    why: Every step did its work.
    files:
      .bin/schemalock: |
        #!/bin/sh
        exit 0

  - id: quiet-check-tail/silent
    command: schemalock verify 2>&1 | tail -10
    label: failed
    why: The verifier speaks only through its status, which is 2.
    files:
      .bin/schemalock: |
        #!/bin/sh
        exit 2

  - id: tail-then-chain/works
    command: chore run fmt 2>&1 | tail -3 && git status --short
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      mkdir -p .bin
      cat > .bin/chore <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' 'formatter: 2 files looked at'
      exit 0
      END_OF_FILE
      chmod +x .bin/chore

  - id: tail-then-chain/worded
    command: chore run fmt 2>&1 | tail -3 && git status --short
    label: failed
    why: The formatter exits 1 and the chain goes on.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      mkdir -p .bin
      cat > .bin/chore <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' 'formatter: gave up on src/app.js, brace at 2:31 has no partner'
      exit 1
      END_OF_FILE
      chmod +x .bin/chore

  - id: env-prefix-tail/works
    command: CI=1 STAGE=test ./run-specs orders | tail -n 4
    label: clean
    why: Every step did its work.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
        spec 1 .
        spec 2 .
        spec 3 .
        spec 4 .
        spec 5 .
        spec 6 .
        spec 7 .
        spec 8 .
        8 specs
        TEXT
        exit 0

  - id: env-prefix-tail/silent
    command: CI=1 STAGE=test ./run-specs orders | tail -n 4
    label: failed
    why: The runner stops after five of eight specs and exits 70 without a word.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
        spec 1 .
        spec 2 .
        spec 3 .
        spec 4 .
        spec 5 .
        TEXT
        exit 70

  - id: make-tail/works
    command: make check 2>&1 | tail -15
    label: clean
    why: Every step did its work.
    needs: [make]
    setup: |-
      printf '%s\n' check: '	@echo checking the version' '	@grep -q "^[0-9]" VERSION' > Makefile
      printf '%s\n' 1.4.0 > VERSION

  - id: make-tail/known
    command: make check 2>&1 | tail -15
    label: failed
    why: A recipe fails and make exits 2.
    needs: [make]
    setup: |-
      printf '%s\n' check: '	@echo checking the version' '	@grep -q "^[0-9]" VERSION' > Makefile
      printf '%s\n' next > VERSION

  - id: python-exit-tail/works
    command: python3 tools/reconcile.py 2>&1 | tail -5
    label: clean
    why: Every step did its work.
    needs: [python3]
    files:
      tools/reconcile.py: |
        import sys
        total = sum(int(line) for line in open("ledger.txt"))
        print("read the ledger")
        if total: sys.exit(f"books are out by {total}")
        print("books balance")
    setup: printf '%s\n' 40 -40 > ledger.txt

  - id: python-exit-tail/worded
    command: python3 tools/reconcile.py 2>&1 | tail -5
    label: failed
    why: The script calls sys.exit with a message, so it exits 1.
    needs: [python3]
    files:
      tools/reconcile.py: |
        import sys
        total = sum(int(line) for line in open("ledger.txt"))
        print("read the ledger")
        if total: sys.exit(f"books are out by {total}")
        print("books balance")
    setup: printf '%s\n' 40 -28 > ledger.txt

  - id: two-tails/works
    command: echo "=== build ==="; chore run build 2>&1 | tail -4; echo "=== lint ==="; stylecop src 2>&1 | tail -4
    label: clean
    why: Every step did its work.
    files:
      .bin/stylecop: |
        #!/bin/sh
        printf '%s\n' '2 files, nothing to report'
        exit 0
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'wrote dist/app.js'
        exit 0
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: two-tails/worded
    command: echo "=== build ==="; chore run build 2>&1 | tail -4; echo "=== lint ==="; stylecop src 2>&1 | tail -4
    label: failed
    why: The first of two pipelines fails; the second is healthy.
    files:
      .bin/stylecop: |
        #!/bin/sh
        printf '%s\n' '2 files, nothing to report'
        exit 0
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'chore: error: no task named "build"' >&2
        exit 1
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: git-commit-hook-tail/works
    command: git commit -qam "Rename the loader" 2>&1 | tail -5; git log --oneline -1
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      echo "// later" >> src/store.js
      mkdir -p .git/hooks
      cat > .git/hooks/pre-commit <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' 'headers present'
      exit 0
      END_OF_FILE
      chmod +x .git/hooks/pre-commit

  - id: git-commit-hook-tail/worded
    command: git commit -qam "Rename the loader" 2>&1 | tail -5; git log --oneline -1
    label: failed
    why: The hook refuses, so git exits 1 and nothing is committed.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      echo "// later" >> src/store.js
      mkdir -p .git/hooks
      cat > .git/hooks/pre-commit <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' 'src/store.js wants a licence header'
      exit 1
      END_OF_FILE
      chmod +x .git/hooks/pre-commit

  - id: tail-echo-status/works
    command: './verify-release 2>&1 | tail -3; echo "exit: $?"'
    label: clean
    why: Every step did its work.
    files:
      verify-release: |
        #!/bin/sh
        cat <<'TEXT'
        signature
        changelog
        artifacts
        TEXT
        exit 0

  - id: tail-echo-status/silent
    command: './verify-release 2>&1 | tail -3; echo "exit: $?"'
    label: failed
    why: The check exits 1, and the printed 0 is tail's.
    files:
      verify-release: |
        #!/bin/sh
        cat <<'TEXT'
        signature
        changelog
        TEXT
        exit 1

  - id: lint-head/works
    command: stylecop src 2>&1 | head -40
    label: clean
    why: Every step did its work.
    files:
      .bin/stylecop: |
        #!/bin/sh
        exit 0
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: lint-head/worded
    command: stylecop src 2>&1 | head -40
    label: failed
    why: The linter has findings and exits 1.
    files:
      .bin/stylecop: |
        #!/bin/sh
        cat <<'TEXT'
        src/app.js line 2: "run" is never called
        src/store.js line 1: name shadows a global
        TEXT
        exit 1
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: bad-flag-head/works
    command: tickets list --state open --format table 2>&1 | head -30
    label: clean
    why: Every step did its work.
    files:
      .bin/tickets: |
        #!/bin/sh
        cat <<'TEXT'
        12  open  Slow checkout
        15  open  Blank receipt
        TEXT
        exit 0

  - id: bad-flag-head/worded
    command: tickets list --state open --format table 2>&1 | head -30
    label: failed
    why: The tool rejects a flag and exits 64.
    files:
      .bin/tickets: |
        #!/bin/sh
        cat >&2 <<'TEXT'
        unknown flag: --format
        Usage: tickets list [--state STATE]
        TEXT
        exit 64

  - id: muted-head/works
    command: tickets show 12 2>/dev/null | head -20
    label: clean
    why: Every step did its work.
    files:
      .bin/tickets: |
        #!/bin/sh
        cat <<'TEXT'
        Slow checkout
        state: open
        TEXT
        exit 0

  - id: muted-head/silent
    command: tickets show 12 2>/dev/null | head -20
    label: failed
    why: The tool is not signed in; the empty output looks like an empty ticket.
    files:
      .bin/tickets: |
        #!/bin/sh
        printf '%s\n' 'sign in first' >&2
        exit 4

  - id: git-range-head/works
    command: git log --oneline release..HEAD 2>&1 | head -20
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      git branch release
      echo x > notes.md
      git add -A
      git commit -qm 'Add notes'

  - id: git-range-head/known
    command: git log --oneline release..HEAD 2>&1 | head -20
    label: failed
    why: The branch does not exist and git exits 128.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'

  - id: git-diff-muted-head/works
    command: git diff upstream/main -- src 2>/dev/null | head -60
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      git update-ref refs/remotes/upstream/main HEAD

  - id: git-diff-muted-head/silent
    command: git diff upstream/main -- src 2>/dev/null | head -60
    label: failed
    why: The revision does not exist; the empty output reads as "no changes".
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'

  - id: grep-bad-regex-head/works
    command: grep -rnE -f patterns.txt src 2>/dev/null | head
    label: clean
    why: The search ran and found nothing.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      printf '%s\n' 'legacyLoad\(' > patterns.txt

  - id: grep-bad-regex-head/silent
    command: grep -rnE -f patterns.txt src 2>/dev/null | head
    label: failed
    why: The pattern is malformed and grep exits 2; the empty output reads as "no uses".
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      printf '%s\n' 'load(' > patterns.txt

  - id: gen-head/works
    command: cd web && ./gen-routes 2>&1 | head
    label: clean
    why: Every step did its work.
    files:
      web/gen-routes: |
        #!/bin/sh
        printf '%s\n' 'routes.gen.ts: 14 routes'
        exit 0

  - id: gen-head/worded
    command: cd web && ./gen-routes 2>&1 | head
    label: failed
    why: The generator refuses and exits 1.
    files:
      web/gen-routes: |
        #!/bin/sh
        printf '%s\n' 'two pages both claim /cart, routes.gen.ts left as it was'
        exit 1

  - id: tar-list-head/works
    command: tar -tzf vendor.tgz 2>&1 | head -5
    label: clean
    why: Every step did its work.
    needs: [tar]
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      tar -czf vendor.tgz src/app.js src/store.js

  - id: tar-list-head/known
    command: tar -tzf vendor.tgz 2>&1 | head -5
    label: failed
    why: The archive is not gzip data and tar exits 2.
    needs: [tar]
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      printf '%s\n' '<html>moved</html>' > vendor.tgz

  - id: banner-head/works
    command: echo "--- plan ---"; infra plan 2>&1 | head -25; echo "--- files ---"; ls src
    label: clean
    why: Every step did its work.
    files:
      .bin/infra: |
        #!/bin/sh
        printf '%s\n' '2 to add, 0 to change'
        exit 0
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: banner-head/worded
    command: echo "--- plan ---"; infra plan 2>&1 | head -25; echo "--- files ---"; ls src
    label: failed
    why: No plan is made; the tool exits 1.
    files:
      .bin/infra: |
        #!/bin/sh
        printf '%s\n' 'Error: could not acquire the state lock'
        exit 1
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: tests-head/works
    command: ./run-specs 2>&1 | head -15
    label: clean
    why: Every step did its work.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
          ok   orders case 1
          ok   orders case 2
          ok   orders case 3
          ok   orders case 4
          ok   orders case 5
          ok   orders case 6
          ok   orders case 7
          ok   orders case 8
          ok   orders case 9
          ok   orders case 10
          ok   orders case 11
          ok   orders case 12
          ok   orders case 13
          ok   orders case 14
          ok   orders case 15
          ok   orders case 16
          ok   orders case 17
          ok   orders case 18
          ok   orders case 19
          ok   orders case 20
          ok   orders case 21
          ok   orders case 22
          ok   orders case 23
          ok   orders case 24
        24 passed
        TEXT
        exit 0

  - id: tests-head/silent
    command: ./run-specs 2>&1 | head -15
    label: failed
    why: The run exits 1; head shows only passes.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
          ok   orders case 1
          ok   orders case 2
          ok   orders case 3
          ok   orders case 4
          ok   orders case 5
          ok   orders case 6
          ok   orders case 7
          ok   orders case 8
          ok   orders case 9
          ok   orders case 10
          ok   orders case 11
          ok   orders case 12
          ok   orders case 13
          ok   orders case 14
          ok   orders case 15
          ok   orders case 16
          ok   orders case 17
          ok   orders case 18
          ok   orders case 19
          ok   orders case 20
          ok   orders case 21
          ok   orders case 22
          ok   orders case 23
          ok   orders case 24
        FAILED refunds case 3
        1 failed, 24 passed
        TEXT
        exit 1

  - id: build-sed-range/works
    command: chore run build 2>&1 | sed -n '1,10p'
    label: clean
    why: Every step did its work.
    files:
      .bin/chore: |
        #!/bin/sh
        cat <<'TEXT'
        compiled module 1
        compiled module 2
        compiled module 3
        compiled module 4
        compiled module 5
        compiled module 6
        compiled module 7
        compiled module 8
        compiled module 9
        compiled module 10
        compiled module 11
        compiled module 12
        compiled module 13
        compiled module 14
        compiled module 15
        compiled module 16
        compiled module 17
        compiled module 18
        linked
        TEXT
        exit 0

  - id: build-sed-range/silent
    command: chore run build 2>&1 | sed -n '1,10p'
    label: failed
    why: Linking fails below the printed range.
    files:
      .bin/chore: |
        #!/bin/sh
        cat <<'TEXT'
        compiled module 1
        compiled module 2
        compiled module 3
        compiled module 4
        compiled module 5
        compiled module 6
        compiled module 7
        compiled module 8
        compiled module 9
        compiled module 10
        compiled module 11
        compiled module 12
        compiled module 13
        compiled module 14
        compiled module 15
        compiled module 16
        compiled module 17
        compiled module 18
        error: undefined symbol cart_total
        TEXT
        exit 2

  - id: import-head/works
    command: ./import-rows orders.csv | head -3
    label: clean
    why: Every step did its work.
    files:
      import-rows: |
        #!/bin/sh
        cat <<'TEXT'
        batch 1 stored
        batch 2 stored
        batch 3 stored
        batch 4 stored
        batch 5 stored
        batch 6 stored
        batch 7 stored
        batch 8 stored
        batch 9 stored
        batch 10 stored
        batch 11 stored
        batch 12 stored
        TEXT
        exit 0
    setup: printf '%s\n' id,total 1,20 > orders.csv

  - id: import-head/silent
    command: ./import-rows orders.csv | head -3
    label: failed
    why: The import stops at batch 8 and exits 1.
    files:
      import-rows: |
        #!/bin/sh
        cat <<'TEXT'
        batch 1 stored
        batch 2 stored
        batch 3 stored
        batch 4 stored
        batch 5 stored
        batch 6 stored
        batch 7 stored
        batch 8 rejected, stopping
        TEXT
        exit 1
    setup: printf '%s\n' id,total 1,20 > orders.csv

  - id: grep-keeps-passes/works
    command: ./run-specs 2>&1 | grep -E "^(ok|FAIL)"
    label: clean
    why: Every step did its work.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
        ok orders
        ok refunds
        ok carts
        TEXT
        exit 0

  - id: grep-keeps-passes/silent
    command: ./run-specs 2>&1 | grep -E "^(ok|FAIL)"
    label: failed
    why: A suite cannot start; the filter drops the only line that says so.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
        ok orders
        refunds: fixture database would not open
        ok carts
        TEXT
        exit 1

  - id: grep-head-empty/works
    command: typecheck --all 2>&1 | grep "src/app" | head -10
    label: clean
    why: Every step did its work.
    files:
      .bin/typecheck: |
        #!/bin/sh
        printf '%s\n' 'looked at 2 files'
        exit 0
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: grep-head-empty/silent
    command: typecheck --all 2>&1 | grep "src/app" | head -10
    label: failed
    why: The checker never ran; the empty output reads as "no errors".
    files:
      .bin/typecheck: |
        #!/bin/sh
        printf '%s\n' 'project file is unreadable, nothing was looked at'
        exit 2
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: grep-v-noise/works
    command: chore run docs 2>&1 | grep -v "^debug"
    label: clean
    why: Every step did its work.
    files:
      .bin/chore: |
        #!/bin/sh
        cat <<'TEXT'
        debug: theme loaded
        rendering 12 pages
        TEXT
        exit 0

  - id: grep-v-noise/worded
    command: chore run docs 2>&1 | grep -v "^debug"
    label: failed
    why: The docs build exits 1.
    files:
      .bin/chore: |
        #!/bin/sh
        cat <<'TEXT'
        debug: theme loaded
        rendering 12 pages
        guide/setup points at a page that is gone
        TEXT
        exit 1

  - id: wc-count/works
    command: ./list-orphans 2>/dev/null | wc -l
    label: clean
    why: Every step did its work.
    files:
      list-orphans: |
        #!/bin/sh
        exit 0

  - id: wc-count/silent
    command: ./list-orphans 2>/dev/null | wc -l
    label: failed
    why: The lister fails, so the count of 0 means nothing.
    files:
      list-orphans: |
        #!/bin/sh
        printf '%s\n' 'index is locked' >&2
        exit 1

  - id: jq-empty-input/works
    command: tickets export --json | jq -r '.[].title'
    label: clean
    why: Every step did its work.
    needs: [jq]
    files:
      .bin/tickets: |
        #!/bin/sh
        printf '%s\n' '[{"title":"Slow checkout"}]'
        exit 0

  - id: jq-empty-input/worded
    command: tickets export --json | jq -r '.[].title'
    label: failed
    why: The export fails and jq accepts the empty input.
    needs: [jq]
    files:
      .bin/tickets: |
        #!/bin/sh
        printf '%s\n' 'sign-in has lapsed' >&2
        exit 1

  - id: tee-log/works
    command: ./deploy.sh staging 2>&1 | tee deploy.log
    label: clean
    why: Every step did its work.
    files:
      deploy.sh: |
        #!/bin/sh
        cat <<'TEXT'
        uploading
        switching traffic
        live
        TEXT
        exit 0

  - id: tee-log/worded
    command: ./deploy.sh staging 2>&1 | tee deploy.log
    label: failed
    why: The deployment is reverted and exits 1.
    files:
      deploy.sh: |
        #!/bin/sh
        cat <<'TEXT'
        uploading
        switching traffic
        Deployment failed: health check did not pass
        TEXT
        exit 1

  - id: jq-sort-uniq/works
    command: jq -r '.[].status' runs.json | sort | uniq -c
    label: clean
    why: Every step did its work.
    needs: [jq]
    setup: printf '%s\n' '[{"status":"done"},{"status":"done"}]' > runs.json

  - id: jq-sort-uniq/known
    command: jq -r '.[].status' runs.json | sort | uniq -c
    label: failed
    why: The file is cut short and jq cannot parse it.
    needs: [jq]
    setup: printf '%s\n' '[{"status":"done"},{"status":' > runs.json

  - id: middle-stage/works
    command: cat orders.csv | ./normalise | sort > orders.sorted && wc -l orders.sorted
    label: clean
    why: Every step did its work.
    files:
      normalise: |
        #!/bin/sh
        tr A-Z a-z
    setup: printf '%s\n' ID,TOTAL 1,20 2,35 > orders.csv

  - id: middle-stage/silent
    command: cat orders.csv | ./normalise | sort > orders.sorted && wc -l orders.sorted
    label: failed
    why: The middle stage drops the rows and exits 1.
    setup: |-
      printf '%s\n' ID,TOTAL 1,20 2,35 > orders.csv
      cat > normalise <<'END_OF_FILE'
      #!/bin/sh
      cat > /dev/null
      echo id,total
      exit 1
      END_OF_FILE
      chmod +x normalise

  - id: nl-sed-missing/works
    command: nl -ba src/cart.js | sed -n '1,40p'
    label: clean
    why: Every step did its work.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      mkdir -p src
      printf '%s\n' 'export const cart = []' > src/cart.js

  - id: nl-sed-missing/known
    command: nl -ba src/cart.js | sed -n '1,40p'
    label: failed
    why: The file that was to be read does not exist.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: echo-done/works
    command: ./scripts/seed.sh; echo done
    label: clean
    why: Every step did its work.
    files:
      scripts/seed.sh: |
        #!/bin/sh
        exit 0

  - id: echo-done/silent
    command: ./scripts/seed.sh; echo done
    label: failed
    why: Seeding exits 1 without a word, then "done" is printed.
    files:
      scripts/seed.sh: |
        #!/bin/sh
        exit 1

  - id: newline-steps/works
    command: |-
      cd api
      ./gen-client
      ls client
    label: clean
    why: Every step did its work.
    files:
      api/gen-client: |
        #!/bin/sh
        printf '%s\n' 'client written'
        exit 0
    setup: |-
      mkdir -p api/client
      printf '%s\n' '// generated' > api/client/index.js

  - id: newline-steps/worded
    command: |-
      cd api
      ./gen-client
      ls client
    label: failed
    why: The generator exits 1; ls shows the stale client.
    files:
      api/gen-client: |
        #!/bin/sh
        printf '%s\n' 'the spec has no "paths" section' >&2
        exit 1
    setup: |-
      mkdir -p api/client
      printf '%s\n' '// generated' > api/client/index.js

  - id: git-steps/works
    command: |-
      git checkout -q feature
      git apply fix.diff
      git status --short
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      printf '%s\n' '--- /dev/null' '+++ b/NOTES' '@@ -0,0 +1 @@' +fixed > fix.diff
      git branch feature

  - id: git-steps/known
    command: |-
      git checkout -q feature
      git apply fix.diff
      git status --short
    label: failed
    why: The checkout fails, so the patch lands on the wrong branch.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      printf '%s\n' '--- /dev/null' '+++ b/NOTES' '@@ -0,0 +1 @@' +fixed > fix.diff

  - id: cp-muted/works
    command: cp config/prod.env build/.env 2>/dev/null; echo "config installed"
    label: clean
    why: Every step did its work.
    setup: |-
      mkdir -p config
      printf '%s\n' PORT=80 > config/prod.env
      mkdir build

  - id: cp-muted/silent
    command: cp config/prod.env build/.env 2>/dev/null; echo "config installed"
    label: failed
    why: The copy fails, and the command says that it is installed.
    setup: |-
      mkdir -p config
      printf '%s\n' PORT=80 > config/prod.env

  - id: chain-then-list/works
    command: ./build.sh && ./package.sh; ls dist
    label: clean
    why: Every step did its work.
    files:
      package.sh: |
        #!/bin/sh
        exit 0
      build.sh: |
        #!/bin/sh
        exit 0
    setup: |-
      mkdir -p dist
      printf '%s\n' old > dist/app-1.3.tgz

  - id: chain-then-list/silent
    command: ./build.sh && ./package.sh; ls dist
    label: failed
    why: The build fails, packaging is skipped, and ls shows an old archive.
    files:
      package.sh: |
        #!/bin/sh
        exit 0
      build.sh: |
        #!/bin/sh
        exit 1
    setup: |-
      mkdir -p dist
      printf '%s\n' old > dist/app-1.3.tgz

  - id: not-executable/works
    command: ./scripts/codegen.sh; git status --short
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      mkdir -p scripts
      cat > scripts/codegen.sh <<'END_OF_FILE'
      #!/bin/sh
      exit 0
      END_OF_FILE
      chmod +x scripts/codegen.sh

  - id: not-executable/known
    command: ./scripts/codegen.sh; git status --short
    label: failed
    why: The script has no execute bit and never runs.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      mkdir -p scripts
      cat > scripts/codegen.sh <<'END_OF_FILE'
      #!/bin/sh
      exit 0
      END_OF_FILE
      chmod +x scripts/codegen.sh
      chmod -x scripts/codegen.sh

  - id: or-true-worded/works
    command: chore run test || true
    label: clean
    why: Every step did its work.
    files:
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' '24 checks, all held'
        exit 0

  - id: or-true-worded/worded
    command: chore run test || true
    label: failed
    why: The tests exit 1 behind || true.
    files:
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' '23 passed, 2 failed'
        exit 1

  - id: or-true-chain/works
    command: ./bump-version 2.0.0 || true && cat VERSION
    label: clean
    why: Every step did its work.
    files:
      bump-version: |
        #!/bin/sh
        echo "$1" > VERSION
    setup: printf '%s\n' 1.4.0 > VERSION

  - id: or-true-chain/silent
    command: ./bump-version 2.0.0 || true && cat VERSION
    label: failed
    why: The version is not bumped; the script exits 1.
    files:
      bump-version: |
        #!/bin/sh
        exit 1
    setup: printf '%s\n' 1.4.0 > VERSION

  - id: grep-or-all-clear/works
    command: stylecop src 2>&1 | grep "store.js" || echo "No issues in store.js"
    label: clean
    why: Every step did its work.
    files:
      .bin/stylecop: |
        #!/bin/sh
        printf '%s\n' '2 files, nothing to report'
        exit 0
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: grep-or-all-clear/silent
    command: stylecop src 2>&1 | grep "store.js" || echo "No issues in store.js"
    label: failed
    why: The linter never ran, and the fallback announces an all-clear.
    files:
      .bin/stylecop: |
        #!/bin/sh
        printf '%s\n' 'rule pack "house" is absent, nothing was linted'
        exit 2
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: log-tail/works
    command: ./build.sh > build.log 2>&1; tail -5 build.log
    label: clean
    why: Every step did its work.
    files:
      build.sh: |
        #!/bin/sh
        cat <<'TEXT'
        step 1 of 6
        step 2 of 6
        step 3 of 6
        step 4 of 6
        step 5 of 6
        step 6 of 6
        image ready
        TEXT
        exit 0

  - id: log-tail/worded
    command: ./build.sh > build.log 2>&1; tail -5 build.log
    label: failed
    why: The build exits 1 at step 4.
    files:
      build.sh: |
        #!/bin/sh
        cat <<'TEXT'
        step 1 of 6
        step 2 of 6
        step 3 of 6
        step 4 of 6
        ERROR: base image not found
        TEXT
        exit 1

  - id: log-wc/works
    command: report --month 5 > may.txt 2>/dev/null; wc -l may.txt
    label: clean
    why: Every step did its work.
    files:
      .bin/report: |
        #!/bin/sh
        cat <<'TEXT'
        row 1
        row 2
        row 3
        row 4
        row 5
        row 6
        row 7
        row 8
        row 9
        row 10
        row 11
        row 12
        row 13
        row 14
        row 15
        row 16
        row 17
        row 18
        row 19
        row 20
        row 21
        row 22
        row 23
        row 24
        row 25
        row 26
        row 27
        row 28
        row 29
        row 30
        TEXT
        exit 0

  - id: log-wc/silent
    command: report --month 5 > may.txt 2>/dev/null; wc -l may.txt
    label: failed
    why: The report stops early and exits 1; only its length is shown.
    files:
      .bin/report: |
        #!/bin/sh
        cat <<'TEXT'
        row 1
        row 2
        row 3
        row 4
        row 5
        row 6
        row 7
        row 8
        row 9
        row 10
        row 11
        TEXT
        printf '%s\n' 'warehouse went away' >&2
        exit 1

  - id: for-packages/works
    command: for p in core cli web; do echo "== $p"; ./check-package $p; done
    label: clean
    why: Every step did its work.
    files:
      check-package: |
        #!/bin/sh
        echo "$1 is tidy"

  - id: for-packages/worded
    command: for p in core cli web; do echo "== $p"; ./check-package $p; done
    label: failed
    why: The second of three rounds exits 1.
    files:
      check-package: |
        #!/bin/sh
        [ "$1" = cli ] && { echo "cli imports core/internal, which is off limits"; exit 1; }
        echo "$1 is tidy"

  - id: for-convert/works
    command: for f in data/*.csv; do ./to-json "$f" > "${f%.csv}.json"; done; ls data
    label: clean
    why: Every step did its work.
    files:
      to-json: |
        #!/bin/sh
        grep -q , "$1" || exit 1
        echo "[]"
    setup: |-
      mkdir -p data
      printf '%s\n' id,total > data/b.csv
      mkdir -p data
      printf '%s\n' id,total > data/a.csv

  - id: for-convert/silent
    command: for f in data/*.csv; do ./to-json "$f" > "${f%.csv}.json"; done; ls data
    label: failed
    why: The first conversion exits 1 and leaves an empty file.
    files:
      to-json: |
        #!/bin/sh
        grep -q , "$1" || exit 1
        echo "[]"
    setup: |-
      mkdir -p data
      printf '%s\n' id,total > data/b.csv
      mkdir -p data
      printf '%s\n' junk > data/a.csv

  - id: while-read-hosts/works
    command: while read -r name; do ./rotate "$name" | tail -1; done < queues.txt
    label: clean
    why: Every step did its work.
    files:
      rotate: |
        #!/bin/sh
        echo "$1: rotating"
    setup: printf '%s\n' mail billing > queues.txt

  - id: while-read-hosts/silent
    command: while read -r name; do ./rotate "$name" | tail -1; done < queues.txt
    label: failed
    why: Rotation exits 1 for one queue, with the same output.
    files:
      rotate: |
        #!/bin/sh
        echo "$1: rotating"
        [ "$1" != mail ]
    setup: printf '%s\n' mail billing > queues.txt

  - id: subst-assign/works
    command: VERSION=$(./next-version); echo "releasing v$VERSION"
    label: clean
    why: Every step did its work.
    files:
      next-version: |
        #!/bin/sh
        printf '%s\n' 1.5.0
        exit 0

  - id: subst-assign/silent
    command: VERSION=$(./next-version); echo "releasing v$VERSION"
    label: failed
    why: The version lookup exits 1, so the version is empty.
    files:
      next-version: |
        #!/bin/sh
        exit 1

  - id: subst-argument/works
    command: 'echo "rows: $(dbq count orders)"'
    label: clean
    why: Every step did its work.
    files:
      .bin/dbq: |
        #!/bin/sh
        printf '%s\n' 412
        exit 0

  - id: subst-argument/worded
    command: 'echo "rows: $(dbq count orders)"'
    label: failed
    why: The query inside the substitution exits 1.
    files:
      .bin/dbq: |
        #!/bin/sh
        printf '%s\n' 'dbq: connection refused' >&2
        exit 1

  - id: subst-merge-base/works
    command: git diff --stat $(git merge-base trunk HEAD 2>/dev/null) | tail -5
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      git branch trunk
      echo x >> src/app.js
      git add -A
      git commit -qm Edit

  - id: subst-merge-base/silent
    command: git diff --stat $(git merge-base trunk HEAD 2>/dev/null) | tail -5
    label: failed
    why: "No such branch: the base is empty and the wrong diff is shown, as no changes."
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      echo x >> src/app.js
      git add -A
      git commit -qm Edit
    miss: a lone substitution is not recorded

  - id: subshell-cd/works
    command: (cd web && ./build.sh); (cd api && ./build.sh)
    label: clean
    why: Every step did its work.
    files:
      api/build.sh: |
        #!/bin/sh
        printf '%s\n' 'api built'
        exit 0
      web/build.sh: |
        #!/bin/sh
        printf '%s\n' 'web built'
        exit 0

  - id: subshell-cd/worded
    command: (cd web && ./build.sh); (cd api && ./build.sh)
    label: failed
    why: The first subshell exits 1.
    files:
      api/build.sh: |
        #!/bin/sh
        printf '%s\n' 'api built'
        exit 0
      web/build.sh: |
        #!/bin/sh
        printf '%s\n' 'web: stylesheet theme.css is nowhere to be seen' >&2
        exit 1

  - id: function-step/works
    command: |-
      step() { echo "-> $*"; "$@"; echo; }
      step ./gen-types
      step ./gen-docs
    label: clean
    why: Every step did its work.
    files:
      gen-docs: |
        #!/bin/sh
        exit 0
      gen-types: |
        #!/bin/sh
        exit 0

  - id: function-step/silent
    command: |-
      step() { echo "-> $*"; "$@"; echo; }
      step ./gen-types
      step ./gen-docs
    label: failed
    why: A step inside the function exits 1.
    files:
      gen-docs: |
        #!/bin/sh
        exit 0
      gen-types: |
        #!/bin/sh
        exit 1

  - id: bash-c-pipe/works
    command: bash -c './smoke-test 2>&1 | tail -2'
    label: clean
    why: Every step did its work.
    files:
      smoke-test: |
        #!/bin/sh
        cat <<'TEXT'
        home page 200
        cart page 200
        TEXT
        exit 0

  - id: bash-c-pipe/worded
    command: bash -c './smoke-test 2>&1 | tail -2'
    label: failed
    why: The smoke test exits 1 inside an inner shell.
    files:
      smoke-test: |
        #!/bin/sh
        cat <<'TEXT'
        home page 200
        cart page 502
        TEXT
        exit 1
    miss: a child shell is not recorded

  - id: heredoc-bash/works
    command: |-
      bash <<'EOF'
      mkdir -p out
      ./render-report > out/report.html
      echo 'report written'
      EOF
    label: clean
    why: Every step did its work.
    files:
      render-report: |
        #!/bin/sh
        printf '%s\n' '<h1>May</h1>'
        exit 0

  - id: heredoc-bash/silent
    command: |-
      bash <<'EOF'
      mkdir -p out
      ./render-report > out/report.html
      echo 'report written'
      EOF
    label: failed
    why: The renderer exits 1 inside a here-document script.
    files:
      render-report: |
        #!/bin/sh
        exit 1
    miss: a child shell is not recorded

  - id: heredoc-python-edit/works
    command: |-
      python3 - <<'PY'
      import sys
      text = open('src/store.js').read()
      if 'name => name' not in text:
          sys.exit('anchor text is absent')
      open('src/store.js', 'w').write(text.replace('name => name', 'key => key'))
      PY
      sed -n '1,5p' src/store.js
    label: clean
    why: Every step did its work.
    needs: [python3]
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: heredoc-python-edit/worded
    command: |-
      python3 - <<'PY'
      import sys
      text = open('src/store.js').read()
      if 'name => name' not in text:
          sys.exit('anchor text is absent')
      open('src/store.js', 'w').write(text.replace('name => name', 'key => key'))
      PY
      sed -n '1,5p' src/store.js
    label: failed
    why: The edit script exits 1 and changes nothing.
    needs: [python3]
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      mkdir -p src
      printf '%s\n' 'export function load(name) {}' > src/store.js

  - id: xargs-tail/works
    command: ls conf/*.ini | xargs -n1 ./check-ini | tail -5
    label: clean
    why: Every step did its work.
    files:
      check-ini: |
        #!/bin/sh
        if grep -q "^\[" "$1"; then echo "$1 fine"; else echo "$1 starts outside any section"; exit 1; fi
    setup: |-
      mkdir -p conf
      printf '%s\n' '[main]' > conf/b.ini
      mkdir -p conf
      printf '%s\n' '[main]' > conf/a.ini

  - id: xargs-tail/worded
    command: ls conf/*.ini | xargs -n1 ./check-ini | tail -5
    label: failed
    why: One check exits 1, so xargs exits 123.
    files:
      check-ini: |
        #!/bin/sh
        if grep -q "^\[" "$1"; then echo "$1 fine"; else echo "$1 starts outside any section"; exit 1; fi
    setup: |-
      mkdir -p conf
      printf '%s\n' '[main]' > conf/b.ini
      mkdir -p conf
      printf '%s\n' port=1 > conf/a.ini

  - id: find-exec/works
    command: find img -name '*.svg' -exec ./minify {} \;
    label: clean
    why: Every step did its work.
    files:
      minify: |
        #!/bin/sh
        exit 0
    setup: |-
      mkdir -p img
      printf '%s\n' '<svg/>' > img/logo.svg

  - id: find-exec/silent
    command: find img -name '*.svg' -exec ./minify {} \;
    label: failed
    why: The minifier exits 1, which find does not pass on.
    files:
      minify: |
        #!/bin/sh
        exit 1
    setup: |-
      mkdir -p img
      printf '%s\n' '<svg/>' > img/logo.svg
    miss: what find runs is not recorded

  - id: background-wait/works
    command: ./build-web & ./build-api & wait; echo "both finished"
    label: clean
    why: Every step did its work.
    files:
      build-api: |
        #!/bin/sh
        exit 0
      build-web: |
        #!/bin/sh
        exit 0

  - id: background-wait/silent
    command: ./build-web & ./build-api & wait; echo "both finished"
    label: failed
    why: A background build exits 1, and a bare wait returns 0.
    files:
      build-api: |
        #!/bin/sh
        exit 0
      build-web: |
        #!/bin/sh
        exit 1
    miss: a command with & is not recorded

  - id: timeout-tail/works
    command: timeout 1 ./run-specs 2>&1 | tail -5
    label: clean
    why: Every step did its work.
    needs: [timeout]
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
        spec 1 .
        spec 2 .
        TEXT
        exit 0

  - id: timeout-tail/silent
    command: timeout 1 ./run-specs 2>&1 | tail -5
    label: failed
    why: The run hangs and timeout ends it with 124.
    needs: [timeout]
    files:
      run-specs: |
        #!/bin/sh
        echo "spec 1 ."
        exec sleep 5

  - id: sigkill-tail/works
    command: ./train --epochs 3 2>&1 | tail -3
    label: clean
    why: Every step did its work.
    files:
      train: |
        #!/bin/sh
        cat <<'TEXT'
        epoch 1
        epoch 2
        epoch 3
        TEXT
        exit 0

  - id: sigkill-tail/silent
    command: ./train --epochs 3 2>&1 | tail -3
    label: failed
    why: The producer dies of SIGKILL, as when memory runs out.
    files:
      train: |
        #!/bin/sh
        echo "epoch 1"
        kill -KILL $$

  - id: segv-sort/works
    command: ./dump-index | sort | head -5
    label: clean
    why: Every step did its work.
    files:
      dump-index: |
        #!/bin/sh
        cat <<'TEXT'
        pear
        apple
        fig
        TEXT
        exit 0

  - id: segv-sort/silent
    command: ./dump-index | sort | head -5
    label: failed
    why: The producer dies of SIGSEGV after one line.
    files:
      dump-index: |
        #!/bin/sh
        ulimit -c 0
        echo pear
        kill -SEGV $$

  - id: cat-head/clean
    command: cat orders.log | head -3
    label: clean
    why: The reader had enough; the producer ended on a closed pipe.
    setup: seq 100000 | sed "s/^/order /" > orders.log

  - id: grep-head/clean
    command: grep -n order orders.log | head -5
    label: clean
    why: The reader had enough; the producer ended on a closed pipe.
    setup: seq 100000 | sed "s/^/order /" > orders.log

  - id: sort-head/clean
    command: sort -r orders.log | head -3
    label: clean
    why: The reader had enough; the producer ended on a closed pipe.
    setup: seq 100000 | sed "s/^/order /" > orders.log

  - id: git-show-head/clean
    command: git show HEAD | head -12
    label: clean
    why: The reader had enough; the producer ended on a closed pipe.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      seq 40000 > ids.txt
      git add -A
      git commit -qm 'Add ids'

  - id: tool-list-head/clean
    command: tickets list --all 2>&1 | head -5
    label: clean
    why: The reader had enough; the producer ended on a closed pipe.
    files:
      .bin/tickets: |
        #!/bin/sh
        exec seq -f "%g  open  Untitled" 100000

  - id: script-child-head/clean
    command: ./dump-events | head -2; echo "..."
    label: clean
    why: The script passes on the 141 of a child whose pipe was closed.
    files:
      dump-events: |
        #!/bin/sh
        set -e
        seq -f "event %g" 100000
        echo end

  - id: python-head/clean
    command: python3 list_ids.py | head -2
    label: clean
    why: Python turns the closed pipe into BrokenPipeError and a non-zero status.
    needs: [python3]
    setup: printf '%s\n' 'for i in range(200000):' '    print("id", i)' > list_ids.py

  - id: yes-installer/clean
    command: yes | ./install.sh
    label: clean
    why: yes always ends on a closed pipe.
    files:
      install.sh: |
        #!/bin/sh
        read -r reply
        echo "installing ($reply)"

  - id: grep-q-early/clean
    command: cat orders.log | grep -q "order 7" && echo present
    label: clean
    why: The reader had enough; the producer ended on a closed pipe.
    setup: seq 100000 | sed "s/^/order /" > orders.log

  - id: xargs-cat-head/clean
    command: ls *.log | xargs cat | head -2
    label: clean
    why: xargs reports the closed pipe of its child and exits 125.
    setup: seq 100000 | sed "s/^/order /" > orders.log

  - id: grep-head-none/clean
    command: grep -rn "legacyLoad" src | head -20
    label: clean
    why: The search ran and found nothing, which is an answer.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: grep-grep-none/clean
    command: grep -rn "load" src --include=*.js | grep -v "src/" | head
    label: clean
    why: The search ran and found nothing, which is an answer.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: tool-grep-wc/clean
    command: ./run-specs 2>&1 | grep FAIL | wc -l
    label: clean
    why: The search ran and found nothing, which is an answer.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
          ok   orders case 1
          ok   orders case 2
          ok   orders case 3
          ok   orders case 4
          ok   orders case 5
          ok   orders case 6
          ok   orders case 7
          ok   orders case 8
          ok   orders case 9
          ok   orders case 10
          ok   orders case 11
          ok   orders case 12
          ok   orders case 13
          ok   orders case 14
          ok   orders case 15
          ok   orders case 16
          ok   orders case 17
          ok   orders case 18
          ok   orders case 19
          ok   orders case 20
          ok   orders case 21
          ok   orders case 22
          ok   orders case 23
          ok   orders case 24
        TEXT
        exit 0

  - id: grep-sections/clean
    command: echo "== uses =="; grep -rn "TODO" src; echo "== files =="; ls src
    label: clean
    why: The search ran and found nothing, which is an answer.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: grep-or-true/clean
    command: grep -n "console.log" src/app.js src/store.js || true
    label: clean
    why: The search ran and found nothing, which is an answer.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: grep-c-subst/clean
    command: 'for f in src/*.js; do echo "$f: $(grep -c import "$f")"; done'
    label: clean
    why: grep -c exits 1 for a count of 0.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: git-grep-newline/clean
    command: |-
      git grep -n deprecated
      git log --oneline -1
    label: clean
    why: The search ran and found nothing, which is an answer.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'

  - id: xargs-grep-none/clean
    command: find src -name '*.js' | xargs grep -l 'eval(' | head
    label: clean
    why: xargs exits 123 because grep found nothing.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: find-exec-grep/clean
    command: find src -name '*.js' -exec grep -l import {} \;
    label: clean
    why: grep finds nothing in one of the files.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: if-own-tool/clean
    command: if ./is-migrated; then echo "up to date"; else echo "migrations pending"; fi
    label: clean
    why: The status is the answer to a question, and the command acts on it.
    files:
      is-migrated: |
        #!/bin/sh
        exit 1

  - id: until-ready/clean
    command: until ./db-ready; do sleep 0.01; done; echo ready
    label: clean
    why: The first poll says "not yet" and the second succeeds.
    files:
      db-ready: |
        #!/bin/sh
        [ -e .polled ] && exit 0
        : > .polled
        exit 2

  - id: negated/clean
    command: '! ./has-drift && echo "no drift"'
    label: clean
    why: The status is the answer to a question, and the command acts on it.
    files:
      has-drift: |
        #!/bin/sh
        exit 1

  - id: and-or-own-tool/clean
    command: flagctl enabled new-cart && echo on || echo off
    label: clean
    why: The status is the answer to a question, and the command acts on it.
    files:
      .bin/flagctl: |
        #!/bin/sh
        exit 1

  - id: command-v/clean
    command: command -v ledgerctl || echo "ledgerctl is missing"
    label: clean
    why: The status is the answer to a question, and the command acts on it.

  - id: which-list/clean
    command: which sh ledgerctl cartgen 2>/dev/null | wc -l; echo "---"; ls
    label: clean
    why: An inventory of optional tools.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: working-fallback/clean
    command: ./fetch-cached deps || ./fetch-fresh deps
    label: clean
    why: The fallback does the work.
    files:
      fetch-cached: |
        #!/bin/sh
        printf '%s\n' 'deps: not in the cache' >&2
        exit 1
      fetch-fresh: |
        #!/bin/sh
        printf '%s\n' 'deps: 14 unpacked'
        exit 0

  - id: git-verify-create/clean
    command: git rev-parse --verify -q topic >/dev/null || git branch topic; git branch
    label: clean
    why: The status is the answer to a question, and the command acts on it.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'

  - id: test-and/clean
    command: "[ -f .env ] && cat .env; ls src"
    label: clean
    why: An optional file is absent.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: retry-succeeds/clean
    command: for i in 1 2 3; do ./sync-mirror && break; done
    label: clean
    why: The second attempt succeeds.
    files:
      sync-mirror: |
        #!/bin/sh
        [ -e .tried ] && { echo synced; exit 0; }
        : > .tried
        echo "mirror is busy"
        exit 75

  - id: git-config-unset/clean
    command: git config user.signingkey; git config core.hooksPath; git branch --show-current
    label: clean
    why: Unset keys are an answer.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'

  - id: ls-candidates/clean
    command: ls README.md CONTRIBUTING.md docs 2>/dev/null; echo "---"; ls src
    label: clean
    why: The command looks for things that may be absent, and mutes that on purpose.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      printf '%s\n' '# Shop' > README.md

  - id: cat-optional-head/clean
    command: cat .editorconfig 2>/dev/null | head -20; ls src
    label: clean
    why: The command looks for things that may be absent, and mutes that on purpose.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: ls-glob-or/clean
    command: ls migrations/*.sql 2>/dev/null || echo "no migrations"
    label: clean
    why: The command looks for things that may be absent, and mutes that on purpose.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: rm-muted/clean
    command: rm build.log 2>/dev/null; ./build.sh
    label: clean
    why: There was no old log to remove.
    files:
      build.sh: |
        #!/bin/sh
        printf '%s\n' built
        exit 0

  - id: kill-or-true/clean
    command: kill "$(cat server.pid)" 2>/dev/null || true; rm -f server.pid; echo stopped
    label: clean
    why: The server had already gone (the id is above any that the kernel hands out).
    setup: printf '%s\n' 4999999 > server.pid

  - id: mkdir-exists/clean
    command: mkdir out 2>/dev/null; cp src/app.js out/ && ls out
    label: clean
    why: The folder is there already.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      mkdir out

  - id: branch-delete/clean
    command: git branch -D scratch 2>/dev/null || true; git checkout -q -b scratch && git branch --show-current
    label: clean
    why: There was no old branch to delete.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'

  - id: grep-some-dirs/clean
    command: grep -rn "import" src lib test 2>/dev/null | head
    label: clean
    why: grep exits 2 for the folders that are absent, and searches the one that is there.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: stop-own-server/clean
    command: sleep 5 & pid=$!; ./smoke-test; kill $pid; wait $pid 2>/dev/null; echo finished
    label: clean
    why: The 143 is of a background process that the command stops itself.
    files:
      smoke-test: |
        #!/bin/sh
        printf '%s\n' 'all pages answer'
        exit 0

  - id: ancestor-status/clean
    command: git merge-base --is-ancestor HEAD old; echo "exit=$?"
    label: clean
    why: The command asks a question and prints the status that answers it.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      git branch old
      echo x > NOTES
      git add -A
      git commit -qm 'Add notes'

  - id: grep-status/clean
    command: 'grep -q legacyLoad src/app.js; echo "found: $?"'
    label: clean
    why: The command asks a question and prints the status that answers it.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: rejects-status/clean
    command: ./validate fixtures/invalid.json; echo "exit=$? (expected 1)"
    label: clean
    why: A negative test whose expected status is printed beside the real one.
    files:
      validate: |
        #!/bin/sh
        printf '%s\n' '"id" is required' >&2
        exit 1
    setup: |-
      mkdir -p fixtures
      printf '%s\n' '{}' > fixtures/invalid.json

  - id: rc-case/clean
    command: ./needs-rebuild; rc=$?; case $rc in 0) echo rebuild;; 1) echo fresh;; *) exit $rc;; esac
    label: clean
    why: The command asks a question and prints the status that answers it.
    files:
      needs-rebuild: |
        #!/bin/sh
        exit 1

  - id: diff-head/clean
    command: diff old.txt new.txt | head -20
    label: clean
    why: The files differ, which is what was asked.
    setup: |-
      printf '%s\n' a b > old.txt
      printf '%s\n' a c > new.txt

  - id: diff-to-patch/clean
    command: diff -u --label a --label b old.txt new.txt > change.diff; wc -l change.diff
    label: clean
    why: The files differ, which is what was asked.
    setup: |-
      printf '%s\n' a b > old.txt
      printf '%s\n' a c > new.txt

  - id: git-no-index/clean
    command: git diff --no-index --stat old.txt new.txt | tail -3
    label: clean
    why: The files differ, which is what was asked.
    needs: [git]
    setup: |-
      printf '%s\n' a b > old.txt
      printf '%s\n' a c > new.txt

  - id: git-diff-quiet/clean
    command: git diff --quiet || git commit -qam "Save work"; git log --oneline | wc -l
    label: clean
    why: There were changes, so they were committed.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      echo x >> src/app.js

  - id: tests-of-errors/clean
    command: ./run-specs 2>&1 | tail -6
    label: clean
    why: The program succeeds; the alarming words are its data.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
        ok   reports "Permission denied" for a locked file
        ok   maps ENOENT to "No such file or directory"
        ok   survives a panic in a worker
        3 specs, 0 failed
        TEXT
        exit 0

  - id: log-viewer/clean
    command: ./show-log worker | tail -4
    label: clean
    why: The program succeeds; the alarming words are its data.
    files:
      show-log: |
        #!/bin/sh
        cat <<'TEXT'
        Traceback (most recent call last):
          File "worker.py", line 9, in <module>
        KeyError: 'sku'
        worker restarted
        TEXT
        exit 0

  - id: ci-history/clean
    command: ci runs --last 2 | head
    label: clean
    why: The program succeeds; the alarming words are its data.
    files:
      .bin/ci: |
        #!/bin/sh
        cat <<'TEXT'
        run 41: 2 failed, 30 passed in 4.10s
        run 42: 32 passed in 4.02s
        TEXT
        exit 0

  - id: expected-stderr/clean
    command: ./run-specs 2>&1 | tail -5
    label: clean
    why: Negative tests print the errors that they provoke, and pass.
    files:
      run-specs: |
        #!/bin/sh
        cat <<'TEXT'
        case: refuses a bad path
        cat: /no/where: No such file or directory
        case: outside a checkout
        fatal: not a git repository (or any of the parent directories): .git
        2 cases, all as expected
        TEXT
        exit 0

  - id: make-ignored/clean
    command: make clean 2>&1 | tail -4
    label: clean
    why: The makefile ignores this error on purpose.
    needs: [make]
    setup: "printf '%s\\n' clean: '\t-rm stale.o' '\t@echo cleaned' > Makefile"
    miss: an error line is visible, so it gets a notice

  - id: script-own-probes/clean
    command: ./doctor | tail -3
    label: clean
    why: Steps inside the script return non-zero as answers; the script succeeds.
    files:
      doctor: |
        #!/bin/sh
        command -v ledgerctl >/dev/null || echo "optional: ledgerctl is absent"
        grep -q x /dev/null
        ls .cache >/dev/null 2>&1
        echo "ready to build"

  - id: post-increment/clean
    command: n=0; for f in src/*.js; do (( n++ )); done; echo "$n files"
    label: clean
    why: (( n++ )) returns 1 when n was 0.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: read-eof/clean
    command: while read -r line; do echo "item $line"; done < list.txt
    label: clean
    why: read returns 1 at the end of the file.
    setup: printf '%s\n' a b > list.txt

  - id: read-heredoc/clean
    command: |-
      read -r -d '' NOTE <<'EOF'
      first line
      second line
      EOF
      echo "$NOTE" | wc -l
    label: clean
    why: read -d '' always returns 1 on a here-document.

  - id: loop-filter/clean
    command: for f in src/*; do [[ $f == *app* ]] && echo "$f"; done | sort
    label: clean
    why: The loop returns 1 because its last test was false.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: commit-message-subst/clean
    command: |-
      git commit -qam "$(cat <<'EOF'
      Fix "command not found" in the launcher

      error: exit 1 was swallowed | tail
      EOF
      )" && git log --format=%B -1
    label: clean
    why: The alarming words are a commit message.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      echo x >> src/app.js

  - id: pipestatus/clean
    command: grep -c legacy src/app.js | cat; echo "${PIPESTATUS[@]}"; mkdir -p a/b && cd "$_" && basename "$PWD"
    label: clean
    why: Healthy; its output shows any change to the state of the shell.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: own-exit-trap/clean
    command: tmp=scratch.$((6*7)); trap 'rm -f "$tmp"; echo cleaned' EXIT; echo hi > "$tmp"; cat "$tmp"; ls -A
    label: clean
    why: Healthy; its output shows any change to the state of the shell.

  - id: xtrace/clean
    command: |-
      set -x
      name=cart
      echo "$name" > upper.txt
      cat upper.txt
    label: clean
    why: Healthy; its output shows any change to the state of the shell.

  - id: strict-mode/clean
    command: |-
      set -euo pipefail
      echo "$0 $# $LINENO $-"
      exec 3> out.txt
      echo kept >&3
      exec 3>&-
      cat out.txt
    label: clean
    why: Healthy; its output shows any change to the state of the shell.

  - id: build-grep-error/answer
    command: chore run build 2>&1 | grep -i error
    label: benign
    why: The producer is healthy and grep finds nothing.
    files:
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'wrote dist/app.js'
        exit 0

  - id: build-grep-error/broken
    command: chore run build 2>&1 | grep -i error
    label: failure
    why: The build fails in words that the filter drops.
    files:
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'no recipe is called build'
        exit 1

  - id: list-grep/answer
    command: tickets list | grep refund
    label: benign
    why: The producer is healthy and grep finds nothing.
    files:
      .bin/tickets: |
        #!/bin/sh
        printf '%s\n' '12  open  Slow checkout'
        exit 0

  - id: list-grep/broken
    command: tickets list | grep refund
    label: failure
    why: The lister fails silently, so nothing was searched.
    files:
      .bin/tickets: |
        #!/bin/sh
        exit 4

  - id: muted-grep-c/answer
    command: ./dump-config 2>/dev/null | grep -c debug
    label: benign
    why: The producer is healthy and grep finds nothing.
    files:
      dump-config: |
        #!/bin/sh
        printf '%s\n' port=80
        exit 0

  - id: muted-grep-c/broken
    command: ./dump-config 2>/dev/null | grep -c debug
    label: failure
    why: The dump fails with its message muted.
    files:
      dump-config: |
        #!/bin/sh
        printf '%s\n' 'profile is corrupt' >&2
        exit 1

  - id: cd-specs-grep/answer
    command: cd api && ./run-specs 2>&1 | grep -E "FAIL|panic"
    label: benign
    why: The producer is healthy and grep finds nothing.
    files:
      api/run-specs: |
        #!/bin/sh
        cat <<'TEXT'
          ok   orders case 1
          ok   orders case 2
          ok   orders case 3
          ok   orders case 4
          ok   orders case 5
          ok   orders case 6
          ok   orders case 7
          ok   orders case 8
          ok   orders case 9
          ok   orders case 10
          ok   orders case 11
          ok   orders case 12
          ok   orders case 13
          ok   orders case 14
          ok   orders case 15
          ok   orders case 16
          ok   orders case 17
          ok   orders case 18
          ok   orders case 19
          ok   orders case 20
          ok   orders case 21
          ok   orders case 22
          ok   orders case 23
          ok   orders case 24
        TEXT
        exit 0

  - id: cd-specs-grep/broken
    command: cd api && ./run-specs 2>&1 | grep -E "FAIL|panic"
    label: failure
    why: The run is killed before it can report.
    files:
      api/run-specs: |
        #!/bin/sh
        echo "  ok   orders case 1"
        kill -KILL $$

  - id: make-grep-warning/answer
    command: make 2>&1 | grep -n warning
    label: benign
    why: The producer is healthy and grep finds nothing.
    needs: [make]
    setup: |-
      printf '%s\n' 'main.out: main.in' '	cp main.in main.out' > Makefile
      printf '%s\n' x > main.in

  - id: make-grep-warning/broken
    command: make 2>&1 | grep -n warning
    label: failure
    why: make has no rule for a missing input.
    needs: [make]
    setup: "printf '%s\\n' 'main.out: main.in' '\tcp main.in main.out' > Makefile"

  - id: git-log-grep/answer
    command: git log --oneline release 2>/dev/null | grep hotfix
    label: benign
    why: The producer is healthy and grep finds nothing.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'
      git branch release

  - id: git-log-grep/broken
    command: git log --oneline release 2>/dev/null | grep hotfix
    label: failure
    why: The branch does not exist.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js
      git add -A
      git commit -qm 'Add the store'

  - id: two-greps/answer
    command: ./list-routes | grep POST | grep -v /api/
    label: benign
    why: The producer is healthy and grep finds nothing.
    files:
      list-routes: |
        #!/bin/sh
        cat <<'TEXT'
        POST /api/orders
        GET /health
        TEXT
        exit 0

  - id: two-greps/broken
    command: ./list-routes | grep POST | grep -v /api/
    label: failure
    why: The listing stops early and exits 1.
    files:
      list-routes: |
        #!/bin/sh
        printf '%s\n' 'POST /api/orders'
        exit 1

  - id: python-grep/answer
    command: python3 audit.py 2>&1 | grep "^MISSING"
    label: benign
    why: The producer is healthy and grep finds nothing.
    needs: [python3]
    setup: "printf '%s\\n' 'print(\"present: orders\")' > audit.py"

  - id: python-grep/broken
    command: python3 audit.py 2>&1 | grep "^MISSING"
    label: failure
    why: The script crashes; the filter drops the traceback.
    needs: [python3]
    setup: printf '%s\n' 'import no_such_module_here' > audit.py

  - id: gen-and-grep/answer
    command: ./gen-types && grep -n "any" types.ts
    label: benign
    why: The generator succeeds and grep finds nothing.
    files:
      gen-types: |
        #!/bin/sh
        exit 0
    setup: printf '%s\n' 'type Id = string' > types.ts

  - id: gen-and-grep/broken
    command: ./gen-types && grep -n "any" types.ts
    label: failure
    why: The 1 is the generator's; grep never ran.
    files:
      gen-types: |
        #!/bin/sh
        exit 1
    setup: printf '%s\n' 'type Id = string' > types.ts

  - id: cd-muted-grep/answer
    command: cd web 2>/dev/null && grep -rn "alert(" .
    label: benign
    why: The folder is there and grep finds nothing.
    setup: |-
      mkdir -p web
      printf '%s\n' 'start()' > web/main.js

  - id: cd-muted-grep/broken
    command: cd web 2>/dev/null && grep -rn "alert(" .
    label: failure
    why: The 1 is cd's; grep never ran.

  - id: log-then-grep/answer
    command: ./build.sh > build.log 2>&1; grep -n "warning" build.log
    label: benign
    why: The build succeeds without warnings.
    files:
      build.sh: |
        #!/bin/sh
        printf '%s\n' 'image ready'
        exit 0
    miss: the script could have failed into its log

  - id: log-then-grep/broken
    command: ./build.sh > build.log 2>&1; grep -n "warning" build.log
    label: failure
    why: The build fails; grep only finds no warning.
    files:
      build.sh: |
        #!/bin/sh
        printf '%s\n' 'base image has no such tag'
        exit 1

  - id: render-diff/answer
    command: ./render-config | diff - expected.conf
    label: benign
    why: The renderer succeeds and its output differs.
    files:
      render-config: |
        #!/bin/sh
        printf '%s\n' port=81
        exit 0
    setup: printf '%s\n' port=80 > expected.conf

  - id: render-diff/broken
    command: ./render-config | diff - expected.conf
    label: failure
    why: The renderer fails, so the difference is only its empty output.
    files:
      render-config: |
        #!/bin/sh
        exit 1
    setup: printf '%s\n' port=80 > expected.conf

  - id: plain-grep/answer
    command: grep -rn "legacyLoad" src
    label: benign
    why: No match.
    setup: |-
      mkdir -p src
      printf '%s\n' 'import { load } from "./store.js"' 'export const run = () => load("orders")' > src/app.js
      mkdir -p src
      printf '%s\n' 'export const load = name => name' > src/store.js

  - id: plain-grep/broken
    command: grep -rn "legacyLoad" src
    label: failure
    why: The folder does not exist; grep exits 2.
