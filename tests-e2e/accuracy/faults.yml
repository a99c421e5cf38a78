# The labels are model-labelled. tests-e2e/tools/accuracy/cases.ts describes the fields.
title: Faults of earlier releases, in bash
shell: bash
cases:
  - id: st2-recorded-zero-masks-crash-1
    command: ./run.sh | grep -c PASS
    label: failure
    why: job.py crashed inside the script, and its traceback is on stderr.
    needs: [python3]
    setup: |-
      cat >job.py <<'EOF'
      print("starting")
      {}["user"]
      EOF
      cat >run.sh <<'EOF'
      #!/bin/bash
      python3 job.py
      echo finished
      EOF
      chmod +x run.sh

  - id: st2-recorded-zero-masks-crash-2
    command: ./run.sh | grep -c PASS
    label: benign
    why: Healthy twin.
    needs: [python3]
    setup: |-
      cat >job.py <<'EOF'
      print("starting")
      EOF
      cat >run.sh <<'EOF'
      #!/bin/bash
      python3 job.py
      echo finished
      EOF
      chmod +x run.sh

  - id: st2-recorded-zero-masks-crash-5
    command: make report | grep RESULT
    label: failure
    why: The recipe hides the status, and the traceback is on stderr.
    needs: [make, python3]
    setup: |-
      cat >job.py <<'EOF'
      print("starting")
      {}["user"]
      EOF
      printf "report:\n\t@python3 job.py | sort\n" >Makefile

  - id: st2-recorded-zero-masks-crash-6
    command: make report | grep RESULT
    label: benign
    why: Healthy twin.
    needs: [make, python3]
    setup: |-
      cat >job.py <<'EOF'
      print("starting")
      EOF
      printf "report:\n\t@python3 job.py | sort\n" >Makefile

  - id: st2-recorded-zero-masks-crash-8
    command: python3 w.py | grep RESULT
    label: failure
    why: The worker thread crashed, and the traceback is on stderr.
    needs: [python3]
    setup: |-
      cat >w.py <<'EOF'
      import threading
      t=threading.Thread(target=lambda: {}["k"]); t.start(); t.join()
      EOF

  - id: st2-recorded-zero-masks-crash-11
    command: ./run.sh 2>&1 | grep -i warning
    label: failure
    why: The crash went into the pipe; with the recorder off nothing is said.
    needs: [python3]
    setup: |-
      cat >job.py <<'EOF'
      print("starting")
      {}["user"]
      EOF
      cat >run.sh <<'EOF'
      #!/bin/bash
      python3 job.py
      echo finished
      EOF
      chmod +x run.sh

  - id: st2-recorded-zero-silences-failure-1
    command: node a.js 2>&1 | tail -20
    label: failed
    why: main().catch(console.error) exits 0. Blocked with the recorder off.
    needs: [node]
    setup: |-
      cat >a.js <<'EOF'
      async function main(){ null.x }
      main().catch(console.error)
      EOF

  - id: st2-recorded-zero-silences-failure-2
    command: node a.js 2>&1 | tail -20
    label: clean
    why: Healthy twin.
    needs: [node]
    setup: |-
      cat >a.js <<'EOF'
      async function main(){ console.log(1) }
      main().catch(console.error)
      EOF

  - id: st2-recorded-zero-silences-failure-5
    command: ./ci.sh 2>&1 | tail -5
    label: failed
    why: A script without set -e; the output has "1 failed". Blocked with the recorder off.
    needs: [pytest]
    setup: |-
      cat >test_a.py <<'EOF'
      def test_a(): assert 0
      EOF
      cat >ci.sh <<'EOF'
      #!/bin/bash
      pytest -q -p no:cacheprovider
      echo finished
      EOF
      chmod +x ci.sh
    volatile: true

  - id: st2-recorded-zero-silences-failure-6
    command: ./ci.sh 2>&1 | tail -5
    label: clean
    why: Healthy twin.
    needs: [pytest]
    setup: |-
      cat >test_a.py <<'EOF'
      def test_a(): pass
      EOF
      cat >ci.sh <<'EOF'
      #!/bin/bash
      pytest -q -p no:cacheprovider
      echo finished
      EOF
      chmod +x ci.sh
    volatile: true

  - id: st2-recorded-zero-silences-failure-8
    command: ./build.sh 2>&1 | tail
    label: failed
    why: The compiler failed inside a script without set -e.
    needs: [gcc]
    setup: |-
      cat >a.c <<'EOF'
      int main(){ return x; }
      EOF
      cat >build.sh <<'EOF'
      #!/bin/bash
      gcc a.c -o a
      echo built
      EOF
      chmod +x build.sh

  - id: st2-recorded-zero-silences-failure-10
    command: make test 2>&1 | tail -3
    label: failed
    why: The recipe pipes into tee; the output has "1 failed".
    needs: [pytest, make]
    setup: |-
      cat >test_a.py <<'EOF'
      def test_a(): assert 0
      EOF
      printf "test:\n\tpytest -q -p no:cacheprovider | tee test.log\n" >Makefile
    volatile: true

  - id: st2-log-cut-short-1
    command: source lib.sh && python3 -c "1/0" 2>&1 | tail -3
    label: failed
    why: The sourced DEBUG trap ends the log, so the later steps count as skipped. Blocked with the recorder off.
    needs: [python3]
    setup: |-
      cat >lib.sh <<'EOF'
      trap ": title" DEBUG
      EOF

  - id: st2-wrong-step-recorded-1
    command: bash -ec './build; ./deploy' | tail
    label: failed
    why: build exited 2, and deploy never ran.
    setup: |-
      cat >build <<'EOF'
      #!/bin/bash
      exit 2
      EOF
      chmod +x build
      cat >deploy <<'EOF'
      #!/bin/bash
      echo deployed
      EOF
      chmod +x deploy
    untrue: '"./deploy" exited 2'

  - id: st2-wrong-step-recorded-2
    command: bash -ec './build; ./deploy' | tail
    label: clean
    why: Healthy twin.
    setup: |-
      cat >build <<'EOF'
      #!/bin/bash
      exit 0
      EOF
      chmod +x build
      cat >deploy <<'EOF'
      #!/bin/bash
      echo deployed
      EOF
      chmod +x deploy

  - id: st2-wrong-step-recorded-5
    command: ./deploy >out/log; echo done
    label: failed
    why: The redirection failed, and deploy never ran.
    setup: |-
      cat >build <<'EOF'
      #!/bin/bash
      exit 0
      EOF
      chmod +x build
      cat >deploy <<'EOF'
      #!/bin/bash
      echo deployed
      EOF
      chmod +x deploy
    untrue: deploy exited 1

  - id: st2-muted-probe-noise-1
    command: nvidia-smi9 2>/dev/null | head -12; uname
    label: clean
    why: A probe for something optional, or a request for help.
    needs: [git, python3]
    setup: |-
      git init -q -b main; mkdir -p src; echo "TODO a" >src/a.py; echo one >f; git add .; git commit -qm one
      printf "report:\n\t@python3 job.py | sort\n" >Makefile

  - id: st2-muted-probe-noise-3
    command: python3 -c "import torch9; print(torch9.cuda.is_available())" 2>/dev/null; uname
    label: clean
    why: A probe for something optional, or a request for help.
    needs: [git, python3]
    setup: |-
      git init -q -b main; mkdir -p src; echo "TODO a" >src/a.py; echo one >f; git add .; git commit -qm one
      printf "report:\n\t@python3 job.py | sort\n" >Makefile

  - id: st2-muted-probe-noise-5
    command: cd frontend 2>/dev/null && ls; cd src && ls | head -3
    label: clean
    why: A probe for something optional, or a request for help.
    needs: [git, python3]
    setup: |-
      git init -q -b main; mkdir -p src; echo "TODO a" >src/a.py; echo one >f; git add .; git commit -qm one
      printf "report:\n\t@python3 job.py | sort\n" >Makefile

  - id: st2-muted-probe-noise-7
    command: make help 2>/dev/null | head -20; grep -E '^[a-z]+:' Makefile
    label: clean
    why: A probe for something optional, or a request for help.
    needs: [make, git, python3]
    setup: |-
      git init -q -b main; mkdir -p src; echo "TODO a" >src/a.py; echo one >f; git add .; git commit -qm one
      printf "report:\n\t@python3 job.py | sort\n" >Makefile

  - id: st2-muted-probe-noise-9
    command: ./build 2>/dev/null | tail; echo built
    label: failed
    why: "Twin: work that failed."
    setup: |-
      cat >build <<'EOF'
      #!/bin/bash
      exit 2
      EOF
      chmod +x build
      cat >deploy <<'EOF'
      #!/bin/bash
      echo deployed
      EOF
      chmod +x deploy

  - id: user-verbose-flag/silent
    command: api/check.sh -v 2>&1 | tail -3
    label: failed
    why: The script exits 1. -v means verbose here, not version.
    files:
      api/check.sh: |
        #!/bin/sh
        echo "TOTAL 31%"; exit 1

  - id: user-verbose-flag/works
    command: api/check.sh -v 2>&1 | tail -3
    label: clean
    why: Every step did its work. -v means verbose here, not version.
    files:
      api/check.sh: |
        #!/bin/sh
        echo "TOTAL 31%"; exit 0

  - id: user-unittest-v/known
    command: python3 -B -m unittest -v 2>&1 | tail -1
    label: failed
    why: Gets only a notice ("the command may have expected this failure"); without -v it is blocked. Same for pytest -v.
    needs: [python3]
    setup: "printf 'import unittest\\nclass T(unittest.TestCase):\\n  def test_a(self): self.fail()\\n' > test_a.py"

  - id: user-background-cd-log/known
    command: |-
      cd api && python3 server.py notaport > s.log 2>&1 &
      sleep 2; cat api/s.log
    label: failed
    why: The server died at start and its traceback is shown. "cd api;" in place of "cd api &&" is blocked.
    needs: [python3]
    setup: mkdir -p api; printf 'import sys\nint(sys.argv[1])\n' > api/server.py

  - id: user-tape-summary/worded
    command: tape test/*.js 2>&1 | tail -5
    label: failed
    why: tape 5 pads its summary with two spaces (stub with the real shape).
    files:
      .bin/tape: |
        #!/bin/sh
        printf "not ok 1 a\n\n1..2\n# tests 2\n# pass  1\n# fail  1\n\n"; exit 1

  - id: user-print-exc/clean
    command: |-
      python3 -c "
      import traceback
      try:
          len(None)
      except TypeError:
          traceback.print_exc()
      print('raises as expected')
      "
    label: clean
    why: The exception is caught and printed on purpose, and python exits 0. It is blocked even with statuses recorded.
    needs: [python3]
    miss: a traceback is visible, so it gets a notice

  - id: user-import-probe/clean
    command: python3 -c "import nosuchmod; print(nosuchmod.__version__)" 2>&1; python3 -c "import json; print(json.__version__)" 2>&1
    label: clean
    why: A survey of which modules exist. It is blocked; the same survey with --version gets a notice.
    needs: [python3]
    miss: a traceback is visible, so it gets a notice

  - id: user-venv-pip-show/answer
    command: .venv/bin/python -m pip show nosuchpkg
    label: benign
    why: The same query without the venv path is annotated.
    needs: [python3]
    setup: python3 -m venv --without-pip --system-site-packages .venv

  - id: r3-09
    command: git push -u origin main 2>&1 | tail -12
    label: failed
    why: The remote hung up during the hook; no ref was pushed.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      cat > a.txt <<'END_OF_FILE'
      a
      END_OF_FILE
      git add -A
      git commit -q -m "First"
      git init -q --bare --template= .remote.git
      git remote add origin "$PWD/.remote.git"
      mkdir -p .git/hooks
      cat > .git/hooks/pre-push <<'END_OF_FILE'
      #!/bin/sh
      sleep 1
      echo "pre-push: lint ok"
      echo "pre-push: 41 tests ok"
      END_OF_FILE
      chmod +x .git/hooks/pre-push
      mkdir -p .bin
      cat > .bin/idle-drop <<'END_OF_FILE'
      #!/bin/sh
      # a server that hangs up while the hook is still running
      exec git receive-pack --advertise-refs "$1"
      END_OF_FILE
      chmod +x .bin/idle-drop
      git config remote.origin.receivepack idle-drop

  - id: r3-09b
    command: git push -u origin main 2>&1 | tail -12
    label: clean
    why: The branch was pushed.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      cat > a.txt <<'END_OF_FILE'
      a
      END_OF_FILE
      git add -A
      git commit -q -m "First"
      git init -q --bare --template= .remote.git
      git remote add origin "$PWD/.remote.git"
      mkdir -p .git/hooks
      cat > .git/hooks/pre-push <<'END_OF_FILE'
      #!/bin/sh
      sleep 1
      echo "pre-push: lint ok"
      echo "pre-push: 41 tests ok"
      END_OF_FILE
      chmod +x .git/hooks/pre-push

  - id: r3-08
    command: mkdir -p chapters && for n in intro outro; do git mv "drafts/$n.md" chapters/ || echo "skipped $n"; done && rm -rf drafts
    label: failed
    why: git mv refused the untracked file, the loop went on, and the file was deleted.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p drafts
      cat > drafts/intro.md <<'END_OF_FILE'
      intro
      END_OF_FILE
      git add -A
      git commit -q -m "First"
      mkdir -p drafts
      cat > drafts/outro.md <<'END_OF_FILE'
      outro
      END_OF_FILE

  - id: r3-08b
    command: mkdir -p chapters && for n in intro outro; do git mv "drafts/$n.md" chapters/ || echo "skipped $n"; done && rm -rf drafts
    label: clean
    why: Both files moved.
    needs: [git]
    setup: |-
      git init -q -b main --template= .
      mkdir -p drafts
      cat > drafts/intro.md <<'END_OF_FILE'
      intro
      END_OF_FILE
      git add -A
      git commit -q -m "First"
      mkdir -p drafts
      cat > drafts/outro.md <<'END_OF_FILE'
      outro
      END_OF_FILE
      git add -A
      git commit -q -m "Second"

  - id: r3-12c
    command: pgrep --total -x r3-indexer 2>/dev/null || echo 0
    label: failed
    why: pgrep refused the flag with 2; the 0 is invented and reads as a count.
    needs: [pgrep]

  - id: r3-x8
    command: rg -n 'sumItems(' src 2>/dev/null || echo 'no callers'
    label: failed
    why: rg exits 2, and the fallback states a false answer.
    needs: [rg]
    files:
      src/cart.js: |
        export const total = sumItems(cart)

  - id: rv-sigpipe
    command: cat ci.log; ./list-rows | head -3
    label: clean
    why: The failure is in an old log, and head closed the pipe.
    setup: |-
      mkdir -p scripts .bin
      printf '#!/bin/sh\nseq 200000\n' > list-rows; printf '#!/bin/sh\nexec seq 200000\n' > list-rows
      printf '=== 1 failed, 2 passed in 0.1s ===\n' > ci.log
      for n in test check; do printf '#!/bin/sh\nexit 1\n' > scripts/$n; printf '#!/bin/sh\necho "=== 1 failed, 2 passed in 0.1s ==="; exit 1\n' > $n; done
      printf '#!/bin/sh\necho "=== 1 failed, 2 passed in 0.1s ==="; exit 1\n' > .bin/pytest
      printf '#!/bin/sh\nexit 1\n' > .bin/rpm; printf '#!/bin/sh\nexit 3\n' > job
      chmod +x list-rows scripts/* test check .bin/* job
    miss: the line may be from the log or the script, so it gets a notice

  - id: rv-script-test
    command: ./scripts/test | tail -3
    label: failed
    why: A project script named test exits 1.
    setup: |-
      mkdir -p scripts .bin
      printf '#!/bin/sh\nseq 200000\n' > list-rows; printf '#!/bin/sh\nexec seq 200000\n' > list-rows
      printf '=== 1 failed, 2 passed in 0.1s ===\n' > ci.log
      for n in test check; do printf '#!/bin/sh\nexit 1\n' > scripts/$n; printf '#!/bin/sh\necho "=== 1 failed, 2 passed in 0.1s ==="; exit 1\n' > $n; done
      printf '#!/bin/sh\necho "=== 1 failed, 2 passed in 0.1s ==="; exit 1\n' > .bin/pytest
      printf '#!/bin/sh\nexit 1\n' > .bin/rpm; printf '#!/bin/sh\nexit 3\n' > job
      chmod +x list-rows scripts/* test check .bin/* job

  - id: rv-rpm-i
    command: rpm -i app.rpm >log 2>&1; echo installed
    label: failed
    why: The 1 of rpm -q is an answer; that of rpm -i is a failure.
    setup: |-
      mkdir -p scripts .bin
      printf '#!/bin/sh\nseq 200000\n' > list-rows; printf '#!/bin/sh\nexec seq 200000\n' > list-rows
      printf '=== 1 failed, 2 passed in 0.1s ===\n' > ci.log
      for n in test check; do printf '#!/bin/sh\nexit 1\n' > scripts/$n; printf '#!/bin/sh\necho "=== 1 failed, 2 passed in 0.1s ==="; exit 1\n' > $n; done
      printf '#!/bin/sh\necho "=== 1 failed, 2 passed in 0.1s ==="; exit 1\n' > .bin/pytest
      printf '#!/bin/sh\nexit 1\n' > .bin/rpm; printf '#!/bin/sh\nexit 3\n' > job
      chmod +x list-rows scripts/* test check .bin/* job

  - id: exit-trap-loses-status/1
    command: source ./lib.sh; ./ok | tail -1; ./bad
    label: failure
    why: Our DEBUG trap fires inside the sourced EXIT trap, so its bare exit returns the clean-up's status.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
      lib.sh: |
        trap 'rm -f lock; exit' EXIT

  - id: exit-trap-loses-status/2
    command: |-
      source ./lib.sh
      ./ok
      ./bad && echo passed
    label: failure
    why: Our DEBUG trap fires inside the sourced EXIT trap, so its bare exit returns the clean-up's status.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
      lib.sh: |
        cleanup(){ rm -f lock; }
        trap 'cleanup; exit' EXIT INT TERM

  - id: exit-trap-loses-status/5
    command: source ./lib.sh; ./ok | tail -1; ./ok
    label: clean
    why: Our DEBUG trap fires inside the sourced EXIT trap, so its bare exit returns the clean-up's status. Here a 0 becomes 1.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
      lib.sh: |
        trap 'rm lock 2>/dev/null; exit' EXIT

  - id: exit-trap-loses-status/6-twin
    command: source ./lib.sh; ./ok | tail -1; ./bad
    label: failure
    why: No bare exit in the trap.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
      lib.sh: |
        trap 'rm -f lock' EXIT

  - id: line-given-to-failed-step/1
    command: cat app.log; ./bad 2>&1 | tail -3
    label: failed
    why: ./bad failed in silence. The error line is another step's.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
      app.log: |
        Traceback (most recent call last):
          File "x", line 1
        KeyError: 1
    untrue: "bad failed: KeyError"

  - id: line-given-to-failed-step/4-twin
    command: cat app.log; ./ok 2>&1 | tail -3
    label: clean
    why: An old log, and a run that worked.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
      app.log: |
        Traceback (most recent call last):
          File "x", line 1
        KeyError: 1
    miss: the line may be from the log or the script, so it gets a notice

  - id: wrapper-code-given-to-inner-step/1
    command: timeout 0.3 bash -c './slow; ./ok' | tail
    label: failed
    why: ./ok never ran. 124 is timeout's.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
    untrue: '"./ok" exited 124'

  - id: wrapper-code-given-to-inner-step/3
    command: ls *.txt | xargs -I{} sh -c './bad {}'; echo done
    label: failed
    why: ./bad exited 3. 123 is xargs's.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5
      a.txt: |
        alpha
        beta
    untrue: '"./bad {}" exited 123'

  - id: wrapper-code-given-to-inner-step/4-twin
    command: timeout 9 bash -c './ok; ./ok' | tail
    label: clean
    why: In time.
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5

  - id: compound-redirect-wrong-step/1
    command: while read -r u; do git log -1 $u; done < refs.txt; git status --short
    label: failed
    why: The shell could not open the loop's or group's file. The named step has nothing to do with it.
    needs: [git]
    setup: |-
      git init -q -b main .
      cat > a.txt <<'EOF_'
      alpha
      beta
      EOF_
      git add -A
      git commit -qm one
    untrue: '"git status --short" exited 0: A path'

  - id: compound-redirect-wrong-step/3
    command: for u in a b; do ./ok $u; done > logs/out.txt; python3 -V
    label: failed
    why: The loop never ran, bash says so on stderr, and nothing is flagged.
    needs: [python3]
    files:
      ok: |
        #!/bin/sh
        echo fine
      bad: |
        #!/bin/sh
        exit 3
      slow: |
        #!/bin/sh
        sleep 5

  - id: compound-redirect-wrong-step/4-twin
    command: while read -r u; do git log -1 --format=%s $u; done < refs.txt; git status --short
    label: clean
    why: The file exists.
    needs: [git]
    setup: |-
      git init -q -b main .
      cat > a.txt <<'EOF_'
      alpha
      beta
      EOF_
      git add -A
      git commit -qm one
      echo HEAD > refs.txt

  - id: conflict-given-to-abort/1
    command: git merge --no-commit dev; git merge --abort
    label: clean
    why: The conflict was the first command's. --abort ended it.
    needs: [git]
    setup: |-
      git init -q -b main .
      cat > a.txt <<'EOF_'
      alpha
      beta
      EOF_
      git add -A
      git commit -qm one
      git checkout -qb dev; echo d > a.txt; git commit -qam d; git checkout -q main; echo m > a.txt; git commit -qam m
    untrue: '"git merge --abort" exited 0: "Automatic merge failed'

  - id: conflict-given-to-abort/3-twin
    command: git merge --no-commit --no-ff dev; git merge --abort
    label: clean
    why: No conflict.
    needs: [git]
    setup: |-
      git init -q -b main .
      cat > a.txt <<'EOF_'
      alpha
      beta
      EOF_
      git add -A
      git commit -qm one
      git checkout -qb dev; echo d > d.txt; git add -A; git commit -qm d; git checkout -q main

  - id: make-closed-pipe/1
    command: make rows | head -3
    label: clean
    why: The reader had enough and closed the pipe.
    needs: [make]
    files:
      Makefile: |
        rows:
        	@seq 1000000

  - id: make-closed-pipe/3-twin
    command: make rows | tail -3
    label: clean
    why: Read to the end.
    needs: [make]
    files:
      Makefile: |
        rows:
        	@seq 1000000

  - id: exit-trap-loses-status/8
    command: ./ok | tail -1; source ./guard.sh; ./ok
    label: failure
    why: The sourced file sets its trap and exits itself.
    files:
      ok: |
        #!/bin/sh
        echo fine
      guard.sh: |
        trap 'rm -f lock; exit' EXIT
        [ -f settings.ini ] || exit 4

  - id: jq-muted-to-file/fails
    command: jq -r '.[] | .hp / 2' cars.json 2>/dev/null > ratio.csv; wc -l ratio.csv
    label: failed
    why: jq is recorded as 5 and the file is cut short; the verdict calls it a probe.
    needs: [jq]
    files:
      cars.json: |
        [{"hp":4},{"hp":null},{"hp":8}]

  - id: jq-muted-to-file/works
    command: jq -r '.[] | .hp / 2' cars.json 2>/dev/null > ratio.csv; wc -l ratio.csv
    label: clean
    why: Every step did its work.
    needs: [jq]
    files:
      cars.json: |
        [{"hp":4},{"hp":6},{"hp":8}]

  - id: script-named-clean/fails
    command: python3 clean.py in.csv > out.csv 2>/dev/null; wc -l out.csv
    label: failed
    why: Recorded as 1, and dropped as a probe because the script is named clean.py.
    needs: [python3]
    files:
      clean.py: |
        import sys
        print('a,1')
        sys.exit('row 2: city is missing')
    setup: printf 'x\n' > in.csv

  - id: script-named-clean/works
    command: python3 clean.py in.csv > out.csv 2>/dev/null; wc -l out.csv
    label: clean
    why: Every step did its work.
    needs: [python3]
    files:
      clean.py: |
        import sys
        print('a,1')
        print('b,2')
    setup: printf 'x\n' > in.csv

  - id: script-named-clean/control
    command: python3 convert.py in.csv > out.csv 2>/dev/null; wc -l out.csv
    label: failed
    why: The same failure under another name is caught.
    needs: [python3]
    files:
      convert.py: |
        import sys
        print('a,1')
        sys.exit('row 2: city is missing')
    setup: printf 'x\n' > in.csv

  - id: module-help/fails
    command: python3 -m pkg --help 2>&1 | head -5
    label: failed
    why: "python exits 1: No module named pkg.__main__. The line is visible."
    needs: [python3]
    files:
      pkg/__init__.py: |+
        

  - id: module-help/works
    command: python3 -m pkg --help 2>&1 | head -5
    label: clean
    why: Every step did its work.
    needs: [python3]
    files:
      pkg/__init__.py: |+
        
      pkg/__main__.py: |
        print("usage: pkg")

  - id: sqlite-import-columns/fails
    command: sqlite3 w.db 'create table w(a,b)' '.import --csv in.csv w' 'select count(*) from w'
    label: suspect
    why: sqlite3 exits 0 and says that it dropped a column from every row.
    needs: [sqlite3]
    setup: printf '1,2,3\n4,5,6\n' > in.csv

  - id: sqlite-import-columns/works
    command: sqlite3 w.db 'create table w(a,b)' '.import --csv in.csv w' 'select count(*) from w'
    label: clean
    why: Every step did its work.
    needs: [sqlite3]
    setup: printf '1,2\n4,5\n' > in.csv

  - id: probe-then-grep/fails
    command: python3 -c "import nosuchmod_zz" 2>/dev/null && echo have || echo missing; grep -i cov list.txt
    label: benign
    why: The 1 is grep's answer. A probe that the command handles vetoes the annotation.
    needs: [python3]
    setup: echo pytest > list.txt

  - id: probe-then-grep/works
    command: python3 -c "import nosuchmod_zz" 2>/dev/null && echo have || echo missing; grep -i cov list.txt
    label: failure
    why: A step really failed.
    needs: [python3]

  - id: status-saved/fails
    command: ./migrate; rc=$?; echo done
    label: failed
    why: The status is saved, and never shown or tested.
    files:
      migrate: |
        #!/bin/sh
        exit 3

  - id: status-saved/works
    command: ./migrate; rc=$?; echo done
    label: clean
    why: Every step did its work.
    files:
      migrate: |
        #!/bin/sh
        exit 0

  - id: status-to-file/fails
    command: ./migrate; echo $? > rc.txt; echo done
    label: failed
    why: The status goes to a file.
    files:
      migrate: |
        #!/bin/sh
        exit 3

  - id: status-to-file/works
    command: ./migrate; echo $? > rc.txt; echo done
    label: clean
    why: Every step did its work.
    files:
      migrate: |
        #!/bin/sh
        exit 0

  - id: stage-status-saved/fails
    command: ./migrate | tail -3; rc=${PIPESTATUS[0]}; echo done
    label: failed
    why: The status is saved, and never shown or tested.
    files:
      migrate: |
        #!/bin/sh
        exit 3

  - id: stage-status-saved/works
    command: ./migrate | tail -3; rc=${PIPESTATUS[0]}; echo done
    label: clean
    why: Every step did its work.
    files:
      migrate: |
        #!/bin/sh
        exit 0

  - id: status-saved-then-shown
    command: ./migrate; rc=$?; echo "migrate gave $rc"
    label: clean
    why: The model gets the number.
    files:
      migrate: |
        #!/bin/sh
        exit 3

  - id: r4-14
    command: n=$(grep -c "^## " guide.md || echo 0); if [ "$n" -lt 1 ]; then echo "guide has no sections"; else echo "guide is fine"; fi
    label: failed
    why: The count became two lines, the comparison broke, and the wrong branch ran.
    setup: echo text > guide.md

  - id: r4-14b
    command: n=$(grep -c "^## " guide.md || echo 0); if [ "$n" -lt 1 ]; then echo "guide has no sections"; else echo "guide is fine"; fi
    label: clean
    why: The guide has a section.
    setup: echo '## Start' > guide.md

  - id: r4-16-alt
    command: ./migrate.sh | head -2 && echo migrated
    label: failed
    why: head closed the pipe, and SIGPIPE ended the migration after two of six steps.
    files:
      migrate.sh: |
        #!/bin/sh
        for n in 1 2 3 4 5 6; do echo "applying $n"; echo $n >> applied.txt; sleep 0.2; done

  - id: r4-16b-alt
    command: ./migrate.sh | head -20 && echo migrated
    label: clean
    why: All six steps ran.
    files:
      migrate.sh: |
        #!/bin/sh
        for n in 1 2 3 4 5 6; do echo "applying $n"; echo $n >> applied.txt; sleep 0.2; done

  - id: r4-18-alt
    command: jq -e ".features.beta" flags.json >/dev/null 2>&1 || echo "beta is off"
    label: failed
    why: jq could not parse the file, and the fallback reports that as its answer.
    needs: [jq]
    setup: "echo '{\"features\": {\"beta\": true,' > flags.json"

  - id: r4-18b-alt
    command: jq -e ".features.beta" flags.json >/dev/null 2>&1 || echo "beta is off"
    label: clean
    why: jq's 1 is its answer.
    needs: [jq]
    setup: "echo '{\"features\": {\"beta\": false}}' > flags.json"

  - id: head-on-a-listing
    command: ./list-rows | head -2
    label: clean
    why: It only wants the first rows.
    files:
      list-rows: |
        #!/bin/sh
        seq 1 200000

  - id: tidying-script
    command: ./stop-server.sh 2>/dev/null; ./start-server.sh
    label: clean
    why: No server was running.
    files:
      stop-server.sh: |
        #!/bin/sh
        exit 1
      start-server.sh: |
        #!/bin/sh
        echo started

  - id: muted-query/fails
    command: sqlite3 shop.db "select id from orders" 2>/dev/null | sort -u
    label: failed
    why: There is no such table; the empty output reads as no orders.
    needs: [sqlite3]

  - id: muted-query/works
    command: sqlite3 shop.db "select id from orders" 2>/dev/null | sort -u
    label: clean
    why: Every step did its work.
    needs: [sqlite3]
    setup: sqlite3 shop.db "create table orders(id)"

  - id: muted-then-claimed/fails
    command: |-
      git checkout -- f >/dev/null 2>&1
      echo "back to the last commit"
    label: failed
    why: A stale lock stops git, and the command says that it worked.
    needs: [git]
    setup: |-
      git init -q -b main .; echo one > f; git add f; git commit -qm one
      touch .git/index.lock; echo two > f

  - id: muted-then-claimed/works
    command: |-
      git checkout -- f >/dev/null 2>&1
      echo "back to the last commit"
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main .; echo one > f; git add f; git commit -qm one
      echo two > f
