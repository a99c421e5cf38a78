// TeX, pandoc and document viewers.
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { BUILD_FAILED, startsWith } from '../common.ts'
import type { Examples } from '../examples.ts'

const TEX = ['tex', 'latex', 'pdflatex', 'xelatex', 'lualatex', 'latexmk', 'pandoc']
const PASS_END = /^Output written on (\S+)/

export const programs: Program[] = [
  { names: ['man', 'info', 'pdftotext'], output: { kind: 'stored' } },
  { names: ['latexmk'], output: { kind: 'tasks', copiedTo: 'log' } },
  {
    names: ['tex', 'latex', 'pdflatex', 'xelatex', 'lualatex'],
    syntax: { style: 'words' },
    output: { copiedTo: 'log' },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'pandoc-missing-character',
    action: 'error',
    kind: 'warning',
    programs: TEX,
    source: 'runs of pandoc 2.17 with XeTeX',
    message: 'The font lacks characters, and the document has gaps where they belong.',
    lines: [{ cues: ['Missing character: '], pattern: /^(?:\[WARNING\] )?Missing character: There is no / }],
  },
  {
    id: 'pandoc-could-not-fetch-resource',
    action: 'context',
    kind: 'warning',
    stderr: true,
    programs: ['pandoc'],
    source: 'runs of pandoc 2.17',
    message: 'An image or other resource was left out of the document.',
    lines: [{ cues: ['Could not fetch resource'], pattern: /\[WARNING\] Could not fetch resource/ }],
  },
  {
    id: 'pandoc-unresolved',
    action: 'context',
    kind: 'warning',
    stderr: true,
    programs: ['pandoc'],
    source: 'runs of pandoc 3.12',
    message: 'A citation or formula is left unresolved in the document.',
    lines: [
      { cues: ['Citeproc: citation'], pattern: /^\[WARNING\] Citeproc: citation \S{1,200} not found/ },
      startsWith(['[WARNING] Could not convert TeX math']),
    ],
  },
  {
    id: 'pandoc-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    message: 'pandoc wrote no document.',
    programs: ['pandoc'],
    source: 'runs of pandoc 2.17 and 3.12',
    lines: [
      { cues: ['a different --pdf-engine'], pattern: /^\S{1,200} not found\. Please select a different --pdf-engine/ },
      { cues: ['not found in resource path'], pattern: /^File .{1,300} not found in resource path/ },
      { cues: [': withBinaryFile: '], pattern: /^.{1,300}: withBinaryFile: / },
      startsWith([
        'Could not find data file ',
        'Could not find metadata file ',
        'Error running filter ',
        'Error parsing YAML metadata',
        'YAML parse exception at',
        'Pandoc can convert to ',
      ]),
      { cues: ['put format '], pattern: /^Unknown (?:in|out)put format '?[\w+-]+'?$/ },
      { cues: ['Error producing PDF'], pattern: /^Error producing PDF/, tellsNoCause: true },
    ],
  },
  {
    id: 'tex-error',
    ...BUILD_FAILED,
    message: 'TeX hit an error, so the document is missing or wrong.',
    programs: TEX,
    source: 'runs of TeX Live 2022',
    lines: [
      {
        cues: [
          ' Error: ',
          '! Emergency stop',
          '! Missing ',
          '! Extra ',
          '! Too many',
          '! File ended',
          '! Misplaced',
          'Undefined control sequence',
          ' ==> Fatal error',
          ': Missing ',
          ': Extra ',
          ': Too many',
          ': File ended',
          ': Misplaced',
          ': Emergency stop',
        ],
        pattern:
          /^(?:!|(?:[A-Za-z]:)?[^\s:]{1,200}\.tex:\d+:) (?:Undefined control sequence|(?:LaTeX|Package \S+|Class \S+) Error: |Emergency stop|Missing |Extra |Too many |File ended |Misplaced | ==> Fatal error)/,
      },
    ],
  },
  {
    id: 'latex-undefined-references',
    action: 'context',
    kind: 'warning',
    programs: TEX,
    source: 'runs of TeX Live 2022',
    message: 'References or citations print as "??".',
    passEnd: PASS_END,
    lines: [
      {
        cues: ['Warning: Citation', 'Warning: Reference', 'There were undefined'],
        pattern:
          /(?:LaTeX|Package \w{1,20}) Warning: (?:There were undefined (?:references|citations)|(?:Citation|Reference) .{1,300} undefined)/,
      },
    ],
  },
  {
    id: 'latex-rerun-needed',
    action: 'context',
    kind: 'warning',
    programs: TEX,
    source: 'runs of TeX Live 2022',
    message: 'Cross-references or outlines are out of date.',
    passEnd: PASS_END,
    lines: [
      { cues: ['Rerun to get'], pattern: /Rerun to get (?:cross-references|outlines) right/ },
      { cues: ['rerunfilecheck Warning'], pattern: /rerunfilecheck Warning/ },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['latex', 'pdflatex', 'xelatex', 'lualatex'],
    pattern: /^Output written on /,
    linesAfter: 1,
    when: ({ text }) => !/batchmode|draftmode/.test(text),
    source: 'runs of TeX Live 2022',
  },
]

export const examples: Examples = {
  failures: {
    'pandoc-missing-character': {
      hits: [
        {
          command: 'pandoc a.md -o a.pdf --pdf-engine=xelatex',
          stderr: '[WARNING] Missing character: There is no 血 (U+8840) (U+8840) in font [lmroman10-regular]:mapping=t',
        },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          command: 'cat old.log',
          stdout: '[WARNING] Missing character: There is no 血 (U+8840) (U+8840) in font [lmroman10-regular]:mapping=t',
        },
      ],
    },
    'pandoc-could-not-fetch-resource': {
      hits: [
        {
          command: 'pandoc a.md -o a.docx',
          stderr: '[WARNING] Could not fetch resource figs/a.png: replacing image with description',
        },
      ],
      misses: [{ why: 'nothing had to be fetched', command: 'pandoc a.md', stdout: '<p><img src="figs/a.png" /></p>' }],
    },
    'pandoc-unresolved': {
      hits: [
        { command: 'pandoc cites.md -o a.html --citeproc', stderr: '[WARNING] Citeproc: citation smith not found' },
        {
          command: 'pandoc math.md -o a.docx 2>&1 | head -1',
          stdout: '[WARNING] Could not convert TeX math \\nosuch{a}, rendering as TeX:',
        },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          command: 'cat old.log',
          stdout: '[WARNING] Citeproc: citation smith not found',
        },
      ],
    },
    'pandoc-failed': {
      hits: [
        { command: 'pandoc bad.md -o a.pdf 2>&1 | head -1', stdout: 'Error producing PDF.' },
        {
          command: 'pandoc a.md -o a.pdf 2>&1 | tail -3; echo written',
          stdout: ["'pdflatex' not found. Please select a different --pdf-engine or install 'pdflatex'", 'written'],
        },
        {
          command: 'pandoc a.md -o a.docx --reference-doc=nosuch.docx; ls a.md',
          stdout: 'a.md',
          stderr: "File 'nosuch.docx' not found in resource path",
        },
        {
          command: 'pandoc nosuch.md -o a.html 2>&1 | tail',
          stdout: 'nosuch.md: withBinaryFile: does not exist (No such file or directory)',
        },
        {
          command: 'pandoc a.md -o a.html --template=nosuch 2>&1 | tail',
          stdout: "Could not find data file 'templates/nosuch.html'",
        },
        { command: 'pandoc a.md -t nosuch 2>&1 | tail', stdout: "Unknown output format 'nosuch'" },
      ],
      misses: [
        {
          why: 'a fallback makes another format',
          command: 'pandoc a.md -o a.pdf || pandoc a.md -o a.html',
          stderr: "'pdflatex' not found. Please select a different --pdf-engine or install 'pdflatex'",
        },
      ],
    },
    'tex-error': {
      hits: [
        {
          command: 'pdflatex -interaction=nonstopmode -file-line-error m.tex | grep -m1 Missing',
          stdout: './m.tex:1: Missing $ inserted.',
        },

        {
          command: 'pdflatex -interaction=nonstopmode bad.tex | grep -A1 "^!"',
          stdout: ['! Undefined control sequence.', 'l.1 \\documentclass{article}\\begin{document}\\nosuch'],
        },
      ],
      misses: [
        {
          why: 'it compiled',
          command: 'pdflatex -interaction=nonstopmode a.tex | tail -2',
          stdout: ['Output written on a.pdf (1 page, 29440 bytes).', 'Transcript written on a.log.'],
        },
      ],
    },
    'latex-undefined-references': {
      hits: [
        {
          command: 'pdflatex -interaction=nonstopmode cite.tex | grep -E "Warning|written on"',
          stdout: [
            "LaTeX Warning: Citation `knuth' on page 1 undefined on input line 1.",
            'LaTeX Warning: There were undefined references.',
            'Output written on cite.pdf (1 page, 18990 bytes).',
            'Transcript written on cite.log.',
          ],
        },
      ],
      misses: [
        {
          why: 'the second pass resolved them',
          command:
            'for pass in 1 2; do pdflatex -interaction=nonstopmode a.tex | grep -E "undefined|Output written"; done',
          stdout: [
            "LaTeX Warning: Reference `a' on page 1 undefined on input line 1.",
            'LaTeX Warning: There were undefined references.',
            'Output written on a.pdf (1 page, 29440 bytes).',
            'Output written on a.pdf (1 page, 19762 bytes).',
          ],
        },
      ],
    },
    'latex-rerun-needed': {
      hits: [
        {
          command: 'pdflatex -interaction=nonstopmode a.tex | grep rerunfilecheck.W',
          stdout: "Package rerunfilecheck Warning: File `a.out' has changed.",
        },

        {
          command: 'pdflatex -interaction=nonstopmode a.tex | grep -E "Rerun|Output written"',
          stdout: [
            'LaTeX Warning: Label(s) may have changed. Rerun to get cross-references right.',
            'Output written on a.pdf (1 page, 29440 bytes).',
          ],
        },
      ],
      misses: [
        {
          why: 'it was rerun',
          command: 'for pass in 1 2; do pdflatex -interaction=nonstopmode a.tex | grep -E "Rerun|Output written"; done',
          stdout: [
            'LaTeX Warning: Label(s) may have changed. Rerun to get cross-references right.',
            'Output written on a.pdf (1 page, 29440 bytes).',
            'Output written on a.pdf (1 page, 19762 bytes).',
          ],
        },
      ],
    },
  },
  successes: [
    {
      command: 'pdflatex -interaction=nonstopmode a.tex 2>&1 | tail -2',
      stdout: ['Output written on a.pdf (1 page, 17536 bytes).', 'Transcript written on a.log.'],
    },
  ],
}
