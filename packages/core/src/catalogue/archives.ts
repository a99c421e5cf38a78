// Archivers and compressors.
import type { FailureRule } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import type { Examples } from './common.ts'

export const programs: Program[] = [
  { names: ['zcat', 'bzcat', 'xzcat', 'zstdcat'], output: { kind: 'stored' }, errors: { shown: 'unlabelled' } },
  { names: ['unzip'], variant: { flags: ['-p', '-c', '-l'], output: { kind: 'stored' } } },
  { names: ['gzip', 'bzip2'], output: { kind: 'progress' }, errors: { shown: 'labelled' } },
  { names: ['gunzip'], output: { kind: 'progress' }, errors: { shown: 'unlabelled' } },
  { names: ['xz', 'zstd'], output: { kind: 'progress' }, errors: { shown: 'labelled', silentWith: /^-\w*qq/ } },
  {
    names: ['tar'],
    output: { kind: 'progress' },
    errors: { shown: 'labelled', silentWith: /^-[a-z]*d|^d[a-z]*f$|^--(?:diff|compare)/ },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'archive-failed',
    action: 'error',
    kind: 'complaint',
    programs: ['tar', 'unzip', 'zip', 'gzip', 'gunzip', 'xz', 'rsync'],
    source: 'runs of GNU tar 1.34, gzip, Info-ZIP and rsync',
    message: 'Not every file was packed, unpacked or copied. Check the archive and the paths.',
    lines: [
      {
        cues: ['tar: '],
        pattern:
          /^tar: (?:Error is not recoverable|Exiting with failure|Child returned status|This does not look like|Unexpected EOF)/,
      },
      {
        cues: ['gzip: ', 'xz: '],
        pattern:
          /^(?:gzip|xz): .{1,300}: (?:not in gzip format|unexpected end of|invalid compressed|File format not recognized|unknown suffix)/,
      },
      { cues: ['End-of-central'], pattern: /^ {2}End-of-central-directory signature not found/ },
      { cues: ['unzip: '], pattern: /^unzip: {1,2}cannot find/ },
      { cues: ['zip error', 'rsync error'], pattern: /^(?:zip|rsync) error: / },
    ],
  },
]

export const examples: Examples = {
  failures: {
    'archive-failed': {
      hits: [
        {
          command: 'tar xzf a.tgz; ls src',
          stderr: [
            '',
            'gzip: stdin: not in gzip format',
            'tar: Child returned status 1',
            'tar: Error is not recoverable: exiting now',
          ],
        },
        {
          command: 'unzip a.zip 2>&1 | head -2',
          stdout: ['Archive:  a.zip', '  End-of-central-directory signature not found.  Either this file is not'],
        },
        {
          command: 'rsync -a nosuch/ src/ 2>&1 | tail -1',
          stdout:
            'rsync error: some files/attrs were not transferred (see previous errors) (code 23) at main.c(1394) [sender=3.5.0]',
        },
      ],
      misses: [
        {
          why: 'tar only says what it does',
          command: 'tar cf b.tar "$PWD/src"; ls src',
          stderr: "tar: Removing leading `/' from member names",
        },
      ],
    },
  },
}
