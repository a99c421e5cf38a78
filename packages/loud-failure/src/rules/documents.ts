import type { Rule, RuleExamples } from 'dsh-exit-core'
import { BUILD_FAILED } from './common.ts'

const TEX = ['tex', 'latex', 'pdflatex', 'xelatex', 'lualatex', 'latexmk', 'pandoc']
const PASS_END = /^Output written on (\S+)/

export const rules: Rule[] = [
  {
    id: 'pandoc-missing-character',
    action: 'error',
    kind: 'warning',
    programs: TEX,
    source: 'runs of pandoc 2.17 with XeTeX',
    message: 'The font lacks characters, and the document has gaps where they belong. Choose a font that has them.',
    cues: ['Missing character: '],
    pattern: /^(?:\[WARNING\] )?Missing character: There is no /,
  },
  {
    id: 'pandoc-could-not-fetch-resource',
    action: 'context',
    kind: 'warning',
    stderr: true,
    programs: ['pandoc'],
    source: 'runs of pandoc 2.17',
    message: 'An image or other resource was left out of the document. Fix its path.',
    cues: ['Could not fetch resource'],
    pattern: /\[WARNING\] Could not fetch resource/,
  },
  {
    id: 'tex-error',
    ...BUILD_FAILED,
    message: 'TeX hit an error, so the document is missing or wrong. Fix it and compile again.',
    programs: TEX,
    source: 'runs of TeX Live 2022',
    cues: [
      '! Undefined control',
      ' Error: ',
      '! Emergency stop',
      '! Missing ',
      '! Extra ',
      '! Too many',
      '! File ended',
      '! Misplaced',
      'no output PDF',
      'Error producing PDF',
      'Undefined control sequence',
    ],
    pattern:
      /^(?:!|(?:[A-Za-z]:)?[^\s:]{1,200}\.tex:\d+:) (?:Undefined control sequence|(?:LaTeX|Package \S+|Class \S+) Error: |Emergency stop|Missing |Extra |Too many |File ended |Misplaced | ==> Fatal error)|^Error producing PDF/,
  },
  {
    id: 'latex-undefined-references',
    action: 'context',
    kind: 'warning',
    programs: TEX,
    source: 'runs of TeX Live 2022',
    message: 'References or citations print as "??". Run BibTeX and LaTeX again, or fix the labels.',
    cues: ['Warning: Citation', 'Warning: Reference', 'There were undefined'],
    pattern:
      /(?:LaTeX|Package \w{1,20}) Warning: (?:There were undefined (?:references|citations)|(?:Citation|Reference) .{1,300} undefined)/,
    passEnd: PASS_END,
  },
  {
    id: 'latex-rerun-needed',
    action: 'context',
    kind: 'warning',
    programs: TEX,
    source: 'runs of TeX Live 2022',
    message: 'Cross-references or outlines are out of date. Run LaTeX again.',
    cues: ['Rerun to get', 'rerunfilecheck Warning'],
    pattern: /Rerun to get (?:cross-references|outlines) right|rerunfilecheck Warning/,
    passEnd: PASS_END,
  },
]

export const examples: RuleExamples = {
  'pandoc-missing-character': {
    hits: [
      {
        command: 'pandoc a.md -o a.pdf --pdf-engine=xelatex',
        stderr: '[WARNING] Missing character: There is no 血 (U+8840) (U+8840) in font [lmroman10-regular]:mapping=t\n',
      },
    ],
    misses: [
      {
        why: 'the log is only displayed',
        command: 'cat old.log',
        stdout: '[WARNING] Missing character: There is no 血 (U+8840) (U+8840) in font [lmroman10-regular]:mapping=t\n',
      },
    ],
  },
  'pandoc-could-not-fetch-resource': {
    hits: [
      {
        command: 'pandoc a.md -o a.docx',
        stderr: '[WARNING] Could not fetch resource figs/a.png: replacing image with description\n',
      },
    ],
    misses: [{ why: 'nothing had to be fetched', command: 'pandoc a.md', stdout: '<p><img src="figs/a.png" /></p>\n' }],
  },
  'tex-error': {
    hits: [
      {
        command: 'pdflatex -interaction=nonstopmode bad.tex | grep -A1 "^!"',
        stdout: '! Undefined control sequence.\nl.1 \\documentclass{article}\\begin{document}\\nosuch\n',
      },
    ],
    misses: [
      {
        why: 'it compiled',
        command: 'pdflatex -interaction=nonstopmode a.tex | tail -2',
        stdout: 'Output written on a.pdf (1 page, 29440 bytes).\nTranscript written on a.log.\n',
      },
    ],
  },
  'latex-undefined-references': {
    hits: [
      {
        command: 'pdflatex -interaction=nonstopmode cite.tex | grep -E "Warning|written on"',
        stdout:
          "LaTeX Warning: Citation `knuth' on page 1 undefined on input line 1.\nLaTeX Warning: There were undefined references.\nOutput written on cite.pdf (1 page, 18990 bytes).\nTranscript written on cite.log.\n",
      },
    ],
    misses: [
      {
        why: 'the second pass resolved them',
        command:
          'for pass in 1 2; do pdflatex -interaction=nonstopmode a.tex | grep -E "undefined|Output written"; done',
        stdout:
          "LaTeX Warning: Reference `a' on page 1 undefined on input line 1.\nLaTeX Warning: There were undefined references.\nOutput written on a.pdf (1 page, 29440 bytes).\nOutput written on a.pdf (1 page, 19762 bytes).\n",
      },
    ],
  },
  'latex-rerun-needed': {
    hits: [
      {
        command: 'pdflatex -interaction=nonstopmode a.tex | grep -E "Rerun|Output written"',
        stdout:
          'LaTeX Warning: Label(s) may have changed. Rerun to get cross-references right.\nOutput written on a.pdf (1 page, 29440 bytes).\n',
      },
    ],
    misses: [
      {
        why: 'it was rerun',
        command: 'for pass in 1 2; do pdflatex -interaction=nonstopmode a.tex | grep -E "Rerun|Output written"; done',
        stdout:
          'LaTeX Warning: Label(s) may have changed. Rerun to get cross-references right.\nOutput written on a.pdf (1 page, 29440 bytes).\nOutput written on a.pdf (1 page, 19762 bytes).\n',
      },
    ],
  },
}
