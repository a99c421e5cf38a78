import { expect, test } from 'vitest'
import { mayAskQuestion } from '../src/shell/programs/questions.ts'
import { CATALOGUE } from './support.ts'

test.each([
  name => `${name} x`,
  name => `/usr/bin/${name} x`,
  name => `cd src&&${name} x`,
  name => `v=$(${name} x)`,
  name => `sudo -u app ${name} x`,
  name => `bash -c '${name} x'`,
  name => `true\r\n${name}\tx`,
  name => name.replace(' ', ' -C dir '),
])('every question of the catalogue is seen in %s', typed => {
  const commands = [...CATALOGUE.answers.keys()].map(typed)
  expect(commands.filter(command => !mayAskQuestion(command, CATALOGUE))).toEqual([])
})

test.each([
  ['pip3.12 show x', true],
  ['grep.exe x f', true],
  ['"grep" x f', true],
  ['\\grep x f', true],
  ['((i>1))', true],
  ['cargo build', false],
  ['git push', false],
  ['node test/run.js diff.go app.test --sort', false],
  ['python3 -c "print(rows[0])"', false],
])('whether %j may ask a question', (command, expected) => {
  expect(mayAskQuestion(command, CATALOGUE)).toBe(expected)
})
