import type { Project } from './project.ts'

const testFile = (body: string): string => `package demo\n\nimport "testing"\n\nfunc TestIt(t *testing.T) { ${body} }\n`
const mainFile = (body: string): string => `package main\n\nfunc main() { ${body} }\n`

export const projects: Project[] = [
  {
    tool: 'go',
    install: { conda: ['go-nocgo'] },
    version: 'go version',
    files: {
      'go.mod': 'module demo\n\ngo 1.22\n',
      'ok/a_test.go': testFile('t.Log("error: refused")'),
      'bad/a_test.go': testFile('t.Fatal("no")'),
      'types/main.go': mainFile('main(1)'),
      'panics/main.go': mainFile('panic("no config")'),
      'imports/main.go': 'package main\n\nimport _ "example.com/nosuch"\n',
    },
    healthy: ['go test ./ok', 'go test -v ./ok ./panics', 'go vet ./ok', 'go build -o app ./panics'],
    broken: [
      'go test ./bad ./ok',
      'go build -o app ./types',
      'go vet ./types',
      'go run ./panics',
      'go build ./imports',
      'go build ./nosuch',
      { run: 'go test -run Other ./ok', exitsZero: true },
    ],
  },
  {
    tool: 'gofmt',
    install: { conda: ['go-nocgo'] },
    version: 'go version',
    files: { 'ok.go': 'package demo\n', 'ugly.go': 'package  demo\n', 'syntax.go': 'package demo\nfunc {\n' },
    healthy: [
      'gofmt -l ok.go && echo formatted',
      'gofmt -l -w ugly.go && echo formatted',
      'gofmt -l ugly.go',
      'gofmt -d ok.go',
    ],
    broken: [
      'gofmt -l syntax.go',
      { run: 'gofmt -d syntax.go ugly.go', needsLines: 20 },
      'gofmt -d nosuch.go',
      { run: 'gofmt -l ugly.go && echo formatted', needsLines: Infinity, exitsZero: true },
    ],
    answers: ['gofmt -d ugly.go'],
  },
]
