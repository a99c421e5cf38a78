# The labels are model-labelled. tests-e2e/tools/accuracy/cases.ts describes the fields.
title: PowerShell
shell: pwsh
cases:
  - id: ps-build-then-size/works
    command: 'npm run build 2>&1 | Select-Object -Last 3; "bundle: $((Get-Item dist/app.js).Length) bytes"'
    label: clean
    why: Every step did its work.
    files:
      dist/app.js: |
        old
      .lib/npm: |
        #!/bin/sh
        printf '%s\n' '> site@1.0.0 build' '> node build.mjs' ''; exit 0
      .bin/npm.ps1: |
        $basedir = Split-Path $MyInvocation.MyCommand.Definition -Parent
        & "$basedir/../.lib/npm" $args
        exit $LASTEXITCODE

  - id: ps-build-then-size/silent
    command: 'npm run build 2>&1 | Select-Object -Last 3; "bundle: $((Get-Item dist/app.js).Length) bytes"'
    label: failed
    why: The build exits 1 without a word, and the size is that of an old bundle.
    files:
      dist/app.js: |
        old
      .lib/npm: |
        #!/bin/sh
        printf '%s\n' '> site@1.0.0 build' '> node build.mjs' ''; exit 1
      .bin/npm.ps1: |
        $basedir = Split-Path $MyInvocation.MyCommand.Definition -Parent
        & "$basedir/../.lib/npm" $args
        exit $LASTEXITCODE

  - id: ps-test-then-status/works
    command: Set-Location api; go test ./... 2>&1 | Select-Object -Last 10; git status --short
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      mkdir api
      mkdir -p .bin
      cat > .bin/go <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' 'ok  	example.com/api/store	0.012s'; exit 0
      END_OF_FILE
      chmod +x .bin/go

  - id: ps-test-then-status/known
    command: Set-Location api; go test ./... 2>&1 | Select-Object -Last 10; git status --short
    label: failed
    why: A test fails; git status gives the exit code.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      mkdir api
      mkdir -p .bin
      cat > .bin/go <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' '--- FAIL: TestRefund (0.00s)' '    store_test.go:41: got 409, want 200' FAIL 'FAIL	example.com/api/store	0.012s' FAIL; exit 1
      END_OF_FILE
      chmod +x .bin/go

  - id: ps-commit-then-log/works
    command: "git add -A; git commit -q -m 'fix: use the configured port' 2>&1 | Select-Object -Last 1; git log --oneline -1"
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      echo more >> src/app.js
      mkdir -p .git/hooks
      cat > .git/hooks/pre-commit <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' format....Passed secrets...Passed; exit 0
      END_OF_FILE
      chmod +x .git/hooks/pre-commit

  - id: ps-commit-then-log/silent
    command: "git add -A; git commit -q -m 'fix: use the configured port' 2>&1 | Select-Object -Last 1; git log --oneline -1"
    label: failed
    why: The hook rejects the commit, and only its passing last line is kept.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      echo more >> src/app.js
      mkdir -p .git/hooks
      cat > .git/hooks/pre-commit <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' format....Failed secrets...Passed; exit 1
      END_OF_FILE
      chmod +x .git/hooks/pre-commit

  - id: ps-generate-muted/works
    command: node scripts/ensure-artifacts.mjs *> $null; Write-Host "artifacts are up to date"
    label: clean
    why: Every step did its work.
    files:
      .bin/node: |
        #!/bin/sh
        printf '%s\n' 'wrote generated/themes.json'; exit 0

  - id: ps-generate-muted/silent
    command: node scripts/ensure-artifacts.mjs *> $null; Write-Host "artifacts are up to date"
    label: failed
    why: The generator fails with every stream muted, and the command claims success.
    files:
      .bin/node: |
        #!/bin/sh
        printf '%s\n' 'Error: themes/ holds no theme' >&2; exit 1

  - id: ps-lint-to-file/works
    command: "ruff check . 2>&1 | Out-File -Encoding utf8 lint.txt; $n = @(Get-Content lint.txt | Where-Object { $_ -match 'F401' }).Count; \"unused imports: $n\""
    label: clean
    why: Every step did its work.
    files:
      .bin/ruff: |
        #!/bin/sh
        printf '%s\n' 'All checks passed!'; exit 0

  - id: ps-lint-to-file/silent
    command: "ruff check . 2>&1 | Out-File -Encoding utf8 lint.txt; $n = @(Get-Content lint.txt | Where-Object { $_ -match 'F401' }).Count; \"unused imports: $n\""
    label: failed
    why: ruff never checks anything, so the count of 0 is no answer.
    files:
      .bin/ruff: |
        #!/bin/sh
        printf '%s\n' 'ruff failed' '  Cause: Failed to parse pyproject.toml' >&2; exit 2

  - id: ps-filter-success-lines/works
    command: "chore run themes 2>&1 | Select-String -Pattern 'Successfully|Wrote' | Select-Object -Last 2; 'themes.json exists: ' + (Test-Path themes.json)"
    label: clean
    why: Every step did its work.
    files:
      themes.json: |
        []
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'Wrote themes.json' 'done in 2 s'; exit 0

  - id: ps-filter-success-lines/silent
    command: "chore run themes 2>&1 | Select-String -Pattern 'Successfully|Wrote' | Select-Object -Last 2; 'themes.json exists: ' + (Test-Path themes.json)"
    label: failed
    why: The filter drops the complaint.
    files:
      themes.json: |
        []
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'Wrote themes.json'; printf '%s\n' 'could not render 12 of 140 themes' >&2; exit 3

  - id: ps-captured-output/works
    command: $out = & ./tools/migrate up 2>&1 | Out-String; $out.Trim().Split("`n")[-1]
    label: clean
    why: Every step did its work.
    files:
      tools/migrate: |
        #!/bin/sh
        printf '%s\n' 'applied 0007_orders' 'applied 0008_refunds' 'closing the connection'; exit 0

  - id: ps-captured-output/silent
    command: $out = & ./tools/migrate up 2>&1 | Out-String; $out.Trim().Split("`n")[-1]
    label: failed
    why: The migration exits 3, and only its last line is shown.
    files:
      tools/migrate: |
        #!/bin/sh
        printf '%s\n' 'applied 0007_orders' '0008_refunds was rolled back' 'closing the connection'; exit 3

  - id: ps-foreach-convert/works
    command: foreach ($f in 'a.md','b.md','c.md') { mdconv $f -o "out/$f.html" }; 'converted 3 files'
    label: clean
    why: Every step did its work.
    files:
      .bin/mdconv: |
        #!/bin/sh
        exit 0

  - id: ps-foreach-convert/worded
    command: foreach ($f in 'a.md','b.md','c.md') { mdconv $f -o "out/$f.html" }; 'converted 3 files'
    label: failed
    why: The second of three conversions fails.
    files:
      .bin/mdconv: |
        #!/bin/sh
        case "$*" in
          b.md*) printf '%s\n' 'b.md: front matter is not closed' >&2; exit 1 ;;
        esac

  - id: ps-measure-command/works
    command: '$t = Measure-Command { cargo build --release 2>&1 | Out-Null }; "build finished: $($t.TotalMinutes -lt 5)"'
    label: clean
    why: Every step did its work.
    files:
      .bin/cargo: |
        #!/bin/sh
        printf '%s\n' '    Finished `release` profile [optimized] target(s) in 0.41s' >&2; exit 0

  - id: ps-measure-command/silent
    command: '$t = Measure-Command { cargo build --release 2>&1 | Out-Null }; "build finished: $($t.TotalMinutes -lt 5)"'
    label: failed
    why: The build fails inside Measure-Command, muted.
    files:
      .bin/cargo: |
        #!/bin/sh
        printf '%s\n' 'error: could not compile `app` (bin "app") due to 1 previous error' >&2; exit 101

  - id: ps-copy-then-claim/works
    command: Copy-Item dist/app.js deploy/app.js -Force; Write-Output 'deployed'
    label: clean
    why: Every step did its work.
    files:
      dist/app.js: |
        new
    setup: mkdir deploy

  - id: ps-copy-then-claim/known
    command: Copy-Item dist/app.js deploy/app.js -Force; Write-Output 'deployed'
    label: failed
    why: There is nothing to copy.
    setup: mkdir deploy

  - id: ps-missing-program/works
    command: fmtjs --write src; git diff --stat
    label: clean
    why: Every step did its work.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      mkdir -p .bin
      cat > .bin/fmtjs <<'END_OF_FILE'
      #!/bin/sh
      printf '%s\n' 'src/app.js 12ms (unchanged)'; exit 0
      END_OF_FILE
      chmod +x .bin/fmtjs

  - id: ps-missing-program/known
    command: fmtjs --write src; git diff --stat
    label: failed
    why: The formatter is not installed.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'

  - id: ps-subexpression/works
    command: '"release notes for $(relver --next): ready"'
    label: clean
    why: Every step did its work.
    files:
      .bin/relver: |
        #!/bin/sh
        printf '%s\n' 2.4.0; exit 0

  - id: ps-subexpression/silent
    command: '"release notes for $(relver --next): ready"'
    label: failed
    why: The version is empty because the program failed.
    files:
      .bin/relver: |
        #!/bin/sh
        exit 4

  - id: ps-script-then-list/works
    command: ./scripts/package.ps1 -Configuration Release | Select-Object -Last 2; Get-ChildItem out -Name
    label: clean
    why: Every step did its work.
    files:
      scripts/package.ps1: |
        param($Configuration)
        packer --config $Configuration
        exit $LASTEXITCODE
      out/app.zip: |
        old
      .bin/packer: |
        #!/bin/sh
        printf '%s\n' 'packed 14 files'; exit 0

  - id: ps-script-then-list/silent
    command: ./scripts/package.ps1 -Configuration Release | Select-Object -Last 2; Get-ChildItem out -Name
    label: failed
    why: The script passes on its packer's 5, and an old archive is listed.
    files:
      scripts/package.ps1: |
        param($Configuration)
        packer --config $Configuration
        exit $LASTEXITCODE
      out/app.zip: |
        old
      .bin/packer: |
        #!/bin/sh
        printf '%s\n' 'packed 9 files'; exit 5

  - id: ps-two-checks/works
    command: npx tsc --noEmit; npx eslint src --quiet
    label: clean
    why: Every step did its work.
    files:
      .bin/npx: |
        #!/bin/sh
        case "$*" in
          *) exit 0 ;;
        esac

  - id: ps-two-checks/known
    command: npx tsc --noEmit; npx eslint src --quiet
    label: failed
    why: The compiler fails and the linter gives the exit code.
    files:
      .bin/npx: |
        #!/bin/sh
        case "$*" in
          tsc*) printf '%s\n' 'src/app.ts(4,7): error TS2322: Type '"'"'string'"'"' is not assignable to type '"'"'number'"'"'.'; exit 2 ;;
        esac

  - id: ps-json-count/works
    command: '$items = tickets list --json 2>$null | ConvertFrom-Json; "open tickets: $(@($items).Where({ $_ }).Count)"'
    label: clean
    why: Every step did its work.
    files:
      .bin/tickets: |
        #!/bin/sh
        printf '%s\n' '[]'; exit 0

  - id: ps-json-count/silent
    command: '$items = tickets list --json 2>$null | ConvertFrom-Json; "open tickets: $(@($items).Where({ $_ }).Count)"'
    label: failed
    why: The lister fails with its message muted, so 0 is no answer.
    files:
      .bin/tickets: |
        #!/bin/sh
        printf '%s\n' '401: the token has expired' >&2; exit 1

  - id: ps-first-stops-log
    command: git log --format=%s | Select-Object -First 2; 'that is the top'
    label: clean
    why: Select-Object stops git early on purpose.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      for i in 1 2 3 4 5; do git commit -q --allow-empty -m "change $i"; done

  - id: ps-first-stops-server
    command: devserver --port 0 2>&1 | Select-Object -First 3
    label: clean
    why: Only the first lines were wanted.
    files:
      .bin/devserver: |
        #!/bin/sh
        while echo "waiting for changes"; do sleep 0.05; done

  - id: ps-diff-quiet-tested
    command: git diff --quiet; if ($LASTEXITCODE -ne 0) { 'tree has changes' } else { 'tree is clean' }
    label: clean
    why: The 1 is an answer, and the command tests it.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      echo more >> src/app.js

  - id: ps-git-grep-then-more
    command: git grep -n 'legacyLoad'; git status --short; 'searched'
    label: clean
    why: No match is an answer.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'

  - id: ps-get-command-probe
    command: if (Get-Command pnpmx -ErrorAction SilentlyContinue) { 'pnpmx' } else { 'use npm' }
    label: clean
    why: A probe for an optional program.

  - id: ps-remove-optional
    command: Remove-Item build, .cache -Recurse -Force -ErrorAction SilentlyContinue; chore build
    label: clean
    why: There was nothing to tidy.
    files:
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'built 4 targets'; exit 0

  - id: ps-fallback-works
    command: fetchdeps --offline 2>$null || fetchdeps --mirror local
    label: clean
    why: The fallback makes it good.
    files:
      .bin/fetchdeps: |
        #!/bin/sh
        case "$*" in
          --offline) printf '%s\n' 'no cache' >&2; exit 1 ;;
          *) printf '%s\n' '12 packages ready'; exit 0 ;;
        esac

  - id: ps-retry-loop
    command: for ($i = 0; $i -lt 5; $i++) { healthcheck; if ($LASTEXITCODE -eq 0) { break }; Start-Sleep -Milliseconds 10 }; 'service is up'
    label: clean
    why: The third try succeeds.
    files:
      .bin/healthcheck: |
        #!/bin/sh
        echo x >> .tries
        [ "$(wc -l < .tries)" -ge 3 ]

  - id: ps-expected-rejection
    command: 'validate fixtures/bad.json; "exit code (should be 2): $LASTEXITCODE"'
    label: clean
    why: The command checks that bad input is rejected, and it is.
    files:
      .bin/validate: |
        #!/bin/sh
        printf '%s\n' 'rejected: "id" is required'; exit 2

  - id: ps-old-log-read
    command: Get-Content logs/ci.log -Tail 5
    label: clean
    why: The text is stored, not live.
    needs: [npm]
    files:
      logs/ci.log: |
        Traceback (most recent call last):
          File "app.py", line 3, in <module>
        KeyError: 'port'
        npm error code ELIFECYCLE

  - id: ps-progress-on-stderr
    command: git checkout -b fix/port 2>&1 | Out-String; git branch --show-current
    label: clean
    why: git reports success on stderr.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'

  - id: ps-robocopy-copied
    command: robocopy src dist /E /NFL /NDL | Select-Object -Last 2; 'synced'
    label: clean
    why: robocopy's 1 means that files were copied.
    files:
      .bin/robocopy: |
        #!/bin/sh
        printf '%s\n' '    Dirs :  3  3  0' '   Files : 14 14  0'; exit 1

  - id: ps-verify-branch
    command: git rev-parse --verify --quiet release > $null; if (-not $?) { git branch release }; git branch --list
    label: clean
    why: The branch is made because it is absent.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'

  - id: ps-caught-error
    command: "try { $c = Get-Content settings.local.json -ErrorAction Stop } catch { $c = '{}' }; \"settings: $c\""
    label: clean
    why: An optional file is absent, and a default is used.

  - id: ps-diff-shown
    command: git diff --no-index --stat old.txt new.txt; 'compared'
    label: clean
    why: The 1 means that the files differ.
    needs: [git]
    files:
      old.txt: |
        a
      new.txt: |
        b

  - id: ps-git-grep/answer
    command: git grep -n legacyLoad -- src
    label: benign
    why: No match.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'

  - id: ps-git-grep/broken
    command: git grep -n legacyLoad -- src
    label: failure
    why: This is no repository; git exits 128, which PowerShell reports as 1.
    needs: [git]
    setup: mkdir src

  - id: ps-muted-grep/answer
    command: grep -rn legacyLoad src 2>$null
    label: benign
    why: No match.
    files:
      src/a.js: |
        load()

  - id: ps-muted-grep/broken
    command: grep -rn legacyLoad src 2>$null
    label: failure
    why: The folder is missing; the muted 2 is reported as 1.

  - id: ps-generate-and-grep/answer
    command: './gen-types && git grep -n --no-index ": any" types.ts'
    label: benign
    why: The generator succeeds and there is no match.
    needs: [git]
    files:
      types.ts: |
        export type Id = string
      ./gen-types: |
        #!/bin/sh
        exit 0

  - id: ps-generate-and-grep/broken
    command: './gen-types && git grep -n --no-index ": any" types.ts'
    label: failure
    why: The 1 stands for the generator's 3; git never ran.
    needs: [git]
    files:
      types.ts: |
        export type Id = string
      ./gen-types: |
        #!/bin/sh
        exit 3

  - id: ps-diff-exit-code/answer
    command: Set-Location app; git diff --exit-code --stat main 2>$null
    label: benign
    why: Differences exist.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      mkdir app
      echo more >> src/app.js

  - id: ps-diff-exit-code/broken
    command: Set-Location app; git diff --exit-code --stat main 2>$null
    label: failure
    why: There is no such branch; the muted 128 is reported as 1.
    needs: [git]
    setup: |-
      git init -q -b main .
      echo '.bin/' > .git/info/exclude
      mkdir -p src
      cat > src/app.js <<'END_OF_FILE'
      export const port = 8080
      END_OF_FILE
      git add -A
      git commit -qm 'initial commit'
      mkdir app
      git branch -m trunk

  - id: ps-producer-grep/answer
    command: chore run build 2>&1 | grep -i warning
    label: benign
    why: The build is healthy and has no warning.
    files:
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'built 4 targets'; exit 0
    miss: the first program's status is not recorded

  - id: ps-producer-grep/broken
    command: chore run build 2>&1 | grep -i warning
    label: failure
    why: The build fails in words that the filter drops.
    files:
      .bin/chore: |
        #!/bin/sh
        printf '%s\n' 'target web did not build'; exit 2

  - id: pwsh-meets-recorder/1
    command: 'try { ok; Get-Item nope -ErrorAction Stop } catch { "absent: $($_.InvocationInfo.Line)" }'
    label: clean
    why: The line now holds 2,431 characters of ours.
    files:
      .bin/ok: |
        #!/bin/sh
        echo fine
      .bin/bad: |
        #!/bin/sh
        exit 3
      a.txt: |
        alpha
        beta

  - id: pwsh-meets-recorder/3
    command: Start-Transcript log.txt | Out-Null; ok; Stop-Transcript | Out-Null; (Select-String 'Host App' log.txt).Line.Length
    label: clean
    why: The transcript file holds the recorder.
    files:
      .bin/ok: |
        #!/bin/sh
        echo fine
      .bin/bad: |
        #!/bin/sh
        exit 3
      a.txt: |
        alpha
        beta

  - id: pwsh-meets-recorder/6-twin
    command: 'try { ok; Get-Item nope -ErrorAction Stop } catch { "absent: $($_.CategoryInfo.Category)" }'
    label: clean
    why: It does not print the line.
    files:
      .bin/ok: |
        #!/bin/sh
        echo fine
      .bin/bad: |
        #!/bin/sh
        exit 3
      a.txt: |
        alpha
        beta

  - id: line-given-to-failed-step/3
    command: git log nope 2>$null; git status > nodir/o; 'x'
    label: failed
    why: The OpenError is the redirection of git status.
    needs: [git]
    setup: |-
      git init -q -b main .
      cat > a.txt <<'EOF_'
      alpha
      beta
      EOF_
      git add -A
      git commit -qm one
    untrue: "git log failed: OpenError"

  - id: pwsh-native-error-answer/1
    command: $PSNativeCommandUseErrorActionPreference=$true; git diff --quiet; if ($LASTEXITCODE) { 'dirty' }
    label: clean
    why: The 1 is an answer, and the command handles it.
    needs: [git]
    setup: |-
      git init -q -b main .
      cat > a.txt <<'EOF_'
      alpha
      beta
      EOF_
      git add -A
      git commit -qm one
      echo x >> a.txt

  - id: pwsh-native-error-answer/3-twin
    command: $PSNativeCommandUseErrorActionPreference=$true; grep -q alpha a.txt || 'none'
    label: clean
    why: A match.
    files:
      .bin/ok: |
        #!/bin/sh
        echo fine
      .bin/bad: |
        #!/bin/sh
        exit 3
      a.txt: |
        alpha
        beta
