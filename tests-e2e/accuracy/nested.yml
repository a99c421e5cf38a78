# The labels are model-labelled. tests-e2e/tools/accuracy/cases.ts describes the fields.
title: Subshells, functions and substitutions
shell: bash
cases:
  - id: subshell-tests-grep/works
    command: |-
      echo "--- tests ---"
      (cd server && ./run-tests 2>&1 | grep -v "^ok" | head -20)
      echo "--- done ---"
    label: clean
    why: Every step did its work.
    files:
      server/run-tests: |
        #!/bin/sh
        echo "ok store"; echo "ok queue"

  - id: subshell-tests-grep/silent
    command: |-
      echo "--- tests ---"
      (cd server && ./run-tests 2>&1 | grep -v "^ok" | head -20)
      echo "--- done ---"
    label: failed
    why: The test runner dies after one package, and the filter leaves nothing to read.
    files:
      server/run-tests: |
        #!/bin/sh
        echo "ok store"; exit 2

  - id: before-subshell/works
    command: ./codegen > api/client.txt; (cd api && ls)
    label: clean
    why: Every step did its work.
    files:
      codegen: |
        #!/bin/sh
        echo client
    setup: |-
      mkdir api

  - id: before-subshell/silent
    command: ./codegen > api/client.txt; (cd api && ls)
    label: failed
    why: The generator exits 3 and leaves an empty file; the subshell after it overwrites the status.
    files:
      codegen: |
        #!/bin/sh
        exit 3
    setup: |-
      mkdir api

  - id: count-failures/works
    command: "echo \"failing: $(./suite 2>&1 | grep -c '^not ok')\""
    label: clean
    why: Every step did its work.
    files:
      suite: |
        #!/bin/sh
        echo "ok 1"; echo "ok 2"

  - id: count-failures/silent
    command: "echo \"failing: $(./suite 2>&1 | grep -c '^not ok')\""
    label: failed
    why: The suite never starts, and the count of 0 reads as a pass.
    files:
      suite: |
        #!/bin/sh
        echo "no fixture folder"; exit 2

  - id: compare-renders/works
    command: '[ "$(./render-old theme.json 2>/dev/null | cksum)" = "$(./render-new theme.json 2>/dev/null | cksum)" ] && echo identical || echo differs'
    label: clean
    why: Every step did its work.
    files:
      render-old: |
        #!/bin/sh
        cat "$1"
      render-new: |
        #!/bin/sh
        cat "$1"
    setup: |-
      echo '{}' > theme.json

  - id: compare-renders/silent
    command: '[ "$(./render-old theme.json 2>/dev/null | cksum)" = "$(./render-new theme.json 2>/dev/null | cksum)" ] && echo identical || echo differs'
    label: failed
    why: Both renderers fail, and their empty outputs compare as identical.
    files:
      render-old: |
        #!/bin/sh
        echo "no licence" >&2; exit 4
      render-new: |
        #!/bin/sh
        echo "no licence" >&2; exit 4
    setup: |-
      echo '{}' > theme.json

  - id: while-read-convert/works
    command: find data -name "*.csv" | sort | while read -r f; do ./to-json "$f" > "${f%.csv}.json"; done; ls data
    label: clean
    why: Every step did its work.
    files:
      to-json: |
        #!/bin/sh
        echo "[]"
    setup: |-
      mkdir data
      echo 1 > data/a.csv
      echo 2 > data/b.csv

  - id: while-read-convert/silent
    command: find data -name "*.csv" | sort | while read -r f; do ./to-json "$f" > "${f%.csv}.json"; done; ls data
    label: failed
    why: The first file does not convert and leaves an empty result.
    files:
      to-json: |
        #!/bin/sh
        case $1 in *a.csv) exit 1;; esac; echo "[]"
    setup: |-
      mkdir data
      echo 1 > data/a.csv
      echo 2 > data/b.csv

  - id: group-tail/works
    command: "{ ./typecheck; ./unit; } 2>&1 | tail -4"
    label: clean
    why: Every step did its work.
    files:
      unit: |
        #!/bin/sh
        for i in 1 2 3 4; do echo "pass $i"; done; echo "4 passed"
      typecheck: |
        #!/bin/sh
        echo "types hold"

  - id: group-tail/silent
    command: "{ ./typecheck; ./unit; } 2>&1 | tail -4"
    label: failed
    why: The type check exits 2, and tail shows only the tests.
    files:
      unit: |
        #!/bin/sh
        for i in 1 2 3 4; do echo "pass $i"; done; echo "4 passed"
      typecheck: |
        #!/bin/sh
        echo "cart.ts:9 wants a number"; exit 2

  - id: function-check/works
    command: |-
      check() { echo "== $1"; ./validate "$1" 2>&1 | tail -1; }
      check base.yml
      check prod.yml
    label: clean
    why: Every step did its work.
    files:
      validate: |
        #!/bin/sh
        echo "read $1"

  - id: function-check/silent
    command: |-
      check() { echo "== $1"; ./validate "$1" 2>&1 | tail -1; }
      check base.yml
      check prod.yml
    label: failed
    why: The validator rejects prod.yml inside a function.
    files:
      validate: |
        #!/bin/sh
        [ "$1" = prod.yml ] && { echo "replicas: not a number"; echo "read $1"; exit 1; }; echo "read $1"

  - id: workspace-loop/fails
    command: for p in packages/*/; do echo "== $p"; (cd $p && npm test --silent 2>&1 | tail -2); done
    label: failed
    why: npm test exits 1 in b, which has no test script.
    needs: [npm]
    files:
      packages/a/package.json: |
        {"scripts":{"test":"echo ok"}}
      packages/b/package.json: |
        {"scripts":{}}

  - id: workspace-loop/works
    command: for p in packages/*/; do echo "== $p"; (cd $p && npm test --silent 2>&1 | tail -2); done
    label: clean
    why: Every step did its work.
    needs: [npm]
    files:
      packages/a/package.json: |
        {"scripts":{"test":"echo ok"}}
      packages/b/package.json: |
        {"scripts":{"test":"true"}}

  - id: assignment-pipe/fails
    command: 'n=$(python3 convert.py in.csv 2>/dev/null | wc -l); echo "rows: $n"'
    label: failed
    why: The count is short. The manual says that v=$(x) is seen, but a pipe inside it is not.
    needs: [python3]
    files:
      convert.py: |
        import sys
        print('a,1')
        sys.exit('row 2: city is missing')
    setup: printf 'x\n' > in.csv

  - id: assignment-pipe/works
    command: 'n=$(python3 convert.py in.csv 2>/dev/null | wc -l); echo "rows: $n"'
    label: clean
    why: Every step did its work.
    needs: [python3]
    files:
      convert.py: |
        import sys
        print('a,1')
        print('b,2')
    setup: printf 'x\n' > in.csv

  - id: process-substitution/fails
    command: join -t, <(sort in.csv) <(python3 convert.py 2>/dev/null | sort) | wc -l
    label: failed
    why: One input of the join is cut short.
    needs: [python3]
    files:
      convert.py: |
        import sys
        print('a,1')
        sys.exit('row 2: city is missing')
    setup: printf 'x\n' > in.csv

  - id: process-substitution/works
    command: join -t, <(sort in.csv) <(python3 convert.py 2>/dev/null | sort) | wc -l
    label: clean
    why: Every step did its work.
    needs: [python3]
    files:
      convert.py: |
        import sys
        print('a,1')
        print('b,2')
    setup: printf 'x\n' > in.csv

  - id: count-zero/clean
    command: 'echo "FIXME left: $(grep -r FIXME src | wc -l)"'
    label: clean
    why: grep finds nothing, which is the answer.
    setup: |-
      mkdir src
      printf 'alpha\nTODO beta\n' > src/a.txt
      printf 'gamma\n' > src/b.txt

  - id: merge-base-fallback/clean
    command: git diff --stat $(git merge-base HEAD origin/HEAD 2>/dev/null || git rev-parse HEAD~1) | tail -3
    label: clean
    why: There is no remote, and the fallback gives the base.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo one > a.txt
      git add .
      git commit -qm 'Add a'
      git checkout -qb topic
      echo two >> a.txt
      git commit -qam 'Extend a'
      echo b > b.txt
      git add b.txt
      git commit -qm 'Add b'

  - id: first-of-many/clean
    command: first=$(seq 1 200000 | head -1); echo "starts at $first"
    label: clean
    why: seq gets a closed pipe.

  - id: python-first-row/clean
    command: 'header=$(python3 rows.py 2>/dev/null | head -1); echo "columns: $header"'
    label: clean
    why: Python turns the closed pipe into exit 1.
    needs: [python3]
    setup: "echo 'for i in range(200000): print(\"id,name\")' > rows.py"

  - id: optional-pid/clean
    command: 'echo "old pid: $(cat run/app.pid 2>/dev/null)"; ls | wc -l'
    label: clean
    why: The optional file is absent.

  - id: status-printed/clean
    command: 'echo "bad input gives: $(./parse bad 2>&1; echo "exit=$?")"'
    label: clean
    why: The rejection is what is being shown, with its code.
    files:
      parse: |
        #!/bin/sh
        echo "refused"; exit 2

  - id: upstream-probe/clean
    command: echo "branch $(git branch --show-current), upstream $(git rev-parse --abbrev-ref @{u} 2>/dev/null)" | cat
    label: clean
    why: The branch has no upstream, which is an answer.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo one > a.txt
      git add .
      git commit -qm 'Add a'

  - id: subshell-or-true/clean
    command: git add -A && (git rm -q --cached scratch.txt 2>/dev/null || true) && git status --short
    label: clean
    why: The scratch file may not be there.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo one > a.txt
      git add .
      git commit -qm 'Add a'
      echo n > new.txt

  - id: subshell-grep-none/clean
    command: (cd src && grep -rn "console.log" . | head -5); echo searched
    label: clean
    why: No match is the answer.
    setup: |-
      mkdir src
      printf 'alpha\nTODO beta\n' > src/a.txt
      printf 'gamma\n' > src/b.txt

  - id: subshell-retry/clean
    command: (for i in 1 2 3; do ./ping-db && break; done) 2>&1 | tail -1
    label: clean
    why: The second try works.
    files:
      ping-db: |
        #!/bin/sh
        [ -f tried ] || { : > tried; exit 1; }; echo ready

  - id: while-filter/clean
    command: ls src | while read -r f; do grep -q TODO "src/$f" && echo "$f"; done | sort
    label: clean
    why: grep is the filter, and read ends the loop with 1.
    setup: |-
      mkdir src
      printf 'alpha\nTODO beta\n' > src/a.txt
      printf 'gamma\n' > src/b.txt

  - id: for-head/clean
    command: for i in 1 2 3; do seq 1 100000; done | head -2
    label: clean
    why: The loop meets a closed pipe.

  - id: group-optional/clean
    command: "{ cat .env.local 2>/dev/null; cat .env; } | sort -u"
    label: clean
    why: The local file is optional.
    setup: echo A=1 > .env

  - id: function-healthy-wait/clean
    command: |-
      healthy() { ./ping-db; }
      until healthy; do sleep 0.05; done; echo up
    label: clean
    why: The function is polled until it works; its step fails once by design.
    files:
      ping-db: |
        #!/bin/sh
        [ -f tried ] || { : > tried; exit 1; }

  - id: bash-c-no-match/clean
    command: bash -c 'grep -r FIXME src | wc -l'
    label: clean
    why: No match is the answer.
    setup: |-
      mkdir src
      printf 'alpha\nTODO beta\n' > src/a.txt
      printf 'gamma\n' > src/b.txt

  - id: server-stopped/clean
    command: |-
      ./serve > server.log 2>&1 & pid=$!
      sleep 0.1; echo served | cat
      kill $pid; wait $pid 2>/dev/null; echo stopped
    label: clean
    why: The server is stopped on purpose, and wait gives 143.
    files:
      serve: |
        #!/bin/sh
        exec sleep 5
