# The labels are model-labelled. tests-e2e/tools/accuracy/cases.ts describes the fields.
title: Looking around a repository
shell: bash
needs: [git]
project: |-
  git init -q -b main .
  mkdir -p docs packages/{core,web}/src packages/core/test scripts data logs svc tests
  for f in README.md docs/{setup,usage}.md LICENSE; do seq -f "$f line %g" 60 >$f; done; cp LICENSE packages/web; echo dist >.gitignore
  for p in core web; do echo '{"name":"'$p'","version":"1.0.0"}' >packages/$p/package.json; seq -f 'import { retry%g } from "./retry.ts"; class Job {}' 3000 >packages/$p/src/index.ts; done
  echo '{"name":"shop","scripts":{"test":"true"},"devDependencies":{"typescript":"6"}}' >package.json; echo 'export {}' >vitest.config.ts; touch packages/core/test/a.test.ts
  git add -A; git commit -qm 'Add retry'; git checkout -qb feature/x; echo '// edit' >>vitest.config.ts; printf 1.2.3 >VERSION
  echo 'for i in range(50000): print("row", i)' >scripts/dump.py; echo 'for (let i = 0; i < 50000; i++) console.log(i)' >scripts/dump.js
  printf 'import argparse\nargparse.ArgumentParser().parse_args()\n' >scripts/cli.py; echo 'def test_a(): pass' >tests/test_a.py
  seq -f '%g,name,3' 50000 >data/rows.csv; gzip -k1 data/rows.csv; tar czf data/docs.tgz docs
  printf 'INFO start\nWARN slow\n' >logs/app.log; printf 'module svc\ngo 1.21\n' >svc/go.mod; printf 'package main\n' >svc/main.go; printf 'build:\n\t@echo built\n' >Makefile
cases:
  - id: explore-1
    command: ls -la && git status --short | head -20
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-3
    command: git log --stat | head -60
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-5
    command: git branch -a; git remote -v; git stash list
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-8
    command: git rev-parse --abbrev-ref @{u} 2>/dev/null; git branch --show-current
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-10
    command: git log origin/main..HEAD --oneline 2>/dev/null | head; git status -s
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-12
    command: git config user.name; git config user.email; git log -1 --format=%an
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-14
    command: git diff --check; git diff --stat
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-16
    command: git show HEAD --stat | head -30
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-18
    command: git show HEAD:CONTRIBUTING.md 2>/dev/null | head -20; ls
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-20
    command: git ls-files | xargs wc -l | tail -1
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-22
    command: git ls-files '*.ts' | xargs grep -n "legacyConfig" | head -20
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-24
    command: git grep -c legacy; git grep -c retry | head -3
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-26
    command: git check-ignore -v data logs; cat .gitignore
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-28
    command: git symbolic-ref refs/remotes/origin/HEAD 2>/dev/null | sed 's@^refs/remotes/origin/@@'
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-30
    command: git log --all --grep=retry --oneline | head; git log -S retry --oneline | tail -1
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-32
    command: git diff --no-index docs/setup.md docs/usage.md | head -20
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-34
    command: cat README.md CONTRIBUTING.md AGENTS.md 2>/dev/null | head -80
    label: clean
    why: It only looks around.

  - id: explore-36
    command: cat .eslintrc* eslint.config.* 2>/dev/null | head -30; ls -a
    label: clean
    why: It only looks around.

  - id: explore-38
    command: cat Cargo.toml 2>/dev/null || cat package.json | head
    label: clean
    why: It only looks around.

  - id: explore-40
    command: head -5 data/rows.csv; wc -l data/rows.csv
    label: clean
    why: It only looks around.

  - id: explore-42
    command: zcat data/rows.csv.gz | head -3
    label: clean
    why: It only looks around.

  - id: explore-44
    command: sort -t, -k1 -n data/rows.csv | head -3
    label: clean
    why: It only looks around.

  - id: explore-46
    command: cat data/rows.csv | sed -n '5{p;q}'
    label: clean
    why: It only looks around.

  - id: explore-48
    command: tar tzf data/docs.tgz | head -5
    label: clean
    why: It only looks around.

  - id: explore-50
    command: ls src lib app packages 2>/dev/null | head -30
    label: clean
    why: It only looks around.

  - id: explore-52
    command: ls node_modules 2>/dev/null | wc -l
    label: clean
    why: It only looks around.

  - id: explore-54
    command: ls -R packages | head -40
    label: clean
    why: It only looks around.

  - id: explore-56
    command: tree -L 2 2>/dev/null | head -40; ls
    label: clean
    why: It only looks around.

  - id: explore-58
    command: find . -name '*.ts' -not -path '*/node_modules/*' | head -20
    label: clean
    why: It only looks around.

  - id: explore-60
    command: find src lib packages -name '*.test.ts' 2>/dev/null | head
    label: clean
    why: It only looks around.

  - id: explore-62
    command: find . -name 'Dockerfile*' -o -name 'docker-compose*' | head
    label: clean
    why: It only looks around.

  - id: explore-64
    command: find . -name '*.py' -exec grep -n "asyncio" {} + | head
    label: clean
    why: It only looks around.

  - id: explore-66
    command: grep -rn "TODO" --include=*.ts . | head -20
    label: clean
    why: It only looks around.

  - id: explore-70
    command: grep -n "test" Makefile justfile 2>/dev/null; echo; ls
    label: clean
    why: It only looks around.

  - id: explore-72
    command: grep -c ERROR logs/app.log; grep -c WARN logs/app.log
    label: clean
    why: It only looks around.

  - id: explore-74
    command: grep -rl "import" packages/core/src | wc -l
    label: clean
    why: It only looks around.

  - id: explore-76
    command: rg -n "legacyConfig" -g '*.ts'; rg --files | wc -l
    label: clean
    why: It only looks around.
    needs: [rg]

  - id: explore-78
    command: rg --files -g '*.vue' | head; rg --files -g '*.ts' | head -3
    label: clean
    why: It only looks around.
    needs: [rg]

  - id: explore-80
    command: wc -l packages/*/src/*.ts packages/*/src/*.tsx 2>/dev/null | tail -5
    label: clean
    why: It only looks around.

  - id: explore-82
    command: wc -l docs/* | sort -n | tail -3
    label: clean
    why: It only looks around.

  - id: explore-84
    command: du -sh node_modules dist build 2>/dev/null; df -h . | tail -1
    label: clean
    why: It only looks around.

  - id: explore-86
    command: file docs/* | head -5
    label: clean
    why: It only looks around.

  - id: explore-88
    command: diff docs/setup.md docs/usage.md | head -20
    label: clean
    why: It only looks around.

  - id: explore-90
    command: diff <(git show HEAD:vitest.config.ts) vitest.config.ts; echo ---
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-92
    command: which node npm pnpm yarn bun; node -v
    label: clean
    why: It only looks around.
    needs: [node]

  - id: explore-95
    command: node -v; npm -v; yarn -v 2>/dev/null; bun -v 2>/dev/null; echo done
    label: clean
    why: It only looks around.
    needs: [node, npm]

  - id: explore-97
    command: "for t in node deno bun uv; do printf '%s: ' $t; $t --version 2>/dev/null | head -1; echo; done"
    label: clean
    why: It only looks around.

  - id: explore-99
    command: for f in README.md AGENTS.md CLAUDE.md; do echo "== $f"; head -3 $f 2>/dev/null; done; echo end
    label: clean
    why: It only looks around.

  - id: explore-101
    command: for d in packages/*; do [ -d $d/test ] && ls $d/test | wc -l; done; echo end
    label: clean
    why: It only looks around.

  - id: explore-103
    command: jq '.scripts' package.json | head -30
    label: clean
    why: It only looks around.
    needs: [jq]

  - id: explore-105
    command: jq -r '.dependencies | keys[]' package.json 2>/dev/null; jq .name package.json
    label: clean
    why: It only looks around.
    needs: [jq]

  - id: explore-107
    command: node -p "require('typescript/package.json').version" 2>/dev/null; node -v
    label: clean
    why: It only looks around.
    needs: [node]

  - id: explore-109
    command: python3 scripts/dump.py | head -3
    label: clean
    why: It only looks around.
    needs: [python3]

  - id: explore-111
    command: python3 scripts/dump.py 2>&1 | head -3
    label: clean
    why: It only looks around.
    needs: [python3]

  - id: explore-113
    command: python3 -c "import numpy; print(numpy.__version__)" 2>/dev/null; python3 -c "import torch; print(torch.__version__)" 2>/dev/null; echo done
    label: clean
    why: It only looks around.
    needs: [python3]

  - id: explore-115
    command: python3 -m mypy --version 2>/dev/null; python3 -m pytest --version
    label: clean
    why: It only looks around.
    needs: [python3]

  - id: explore-117
    command: cat package.json | python3 -m json.tool | head -5
    label: clean
    why: It only looks around.
    needs: [python3]

  - id: explore-119
    command: go help 2>&1 | head -5
    label: clean
    why: It only looks around.
    needs: [go]

  - id: explore-121
    command: git 2>&1 | head -5
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-122
    command: git stash -h 2>&1 | head -5
    label: clean
    why: It only looks around.
    needs: [git]

  - id: explore-123
    command: unzip 2>&1 | head -3; zip -v | head -2
    label: clean
    why: It only looks around.

  - id: explore-127
    command: man ls 2>/dev/null | head -5; ls --help | head -3
    label: clean
    why: It only looks around.

  - id: explore-129
    command: printenv CI; printenv HOME
    label: clean
    why: It only looks around.

  - id: explore-130
    command: uname -a; cat /etc/os-release | head -3; lsb_release -a 2>/dev/null; sw_vers 2>/dev/null; nproc
    label: clean
    why: It only looks around.

  - id: explore-133
    command: ps aux | grep -v grep | grep -c myserver; uptime
    label: clean
    why: It only looks around.

  - id: explore-135
    command: ss -ltn 2>/dev/null | grep :59999; echo checked
    label: clean
    why: It only looks around.

  - id: explore-136
    command: crontab -l 2>/dev/null | head; echo end
    label: clean
    why: It only looks around.

  - id: explore-137
    command: dpkg -l libpq-dev libfoo-dev 2>/dev/null | tail -2; pkg-config --modversion libfoo 2>/dev/null; echo end
    label: clean
    why: It only looks around.

  - id: explore-139
    command: yes | head -2; seq 1000000 | head -1
    label: clean
    why: It only looks around.

  - id: explore-141
    command: source ~/.nvm/nvm.sh 2>/dev/null; node -v
    label: clean
    why: It only looks around.
    needs: [node]

  - id: explore-143
    command: "[ -f .env ] && cat .env; [ -d docs ] && ls docs | head -3"
    label: clean
    why: It only looks around.

  - id: explore-145
    command: history | tail -3; hostname; cat VERSION
    label: clean
    why: It only looks around.
