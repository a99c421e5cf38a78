// Archivers and compressors.
import type { CodeMeanings, FailureRule } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { labelled, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

function compressor(flags: string): Omit<Program, 'names'> {
  return {
    output: { kind: 'progress' },
    // gunzip signs as gzip.
    errors: { ...labelled(flags), unlabelled: /^(?:gzip|xz): / },
    variant: { flags: ['-c', '--stdout'], output: { kind: 'stored' }, errors: unlabelled('-c -d') },
  }
}

export const programs: Program[] = [
  { names: words('zcat bzcat xzcat zstdcat'), output: { kind: 'stored' }, errors: unlabelled() },
  { names: words('zless zmore bzless xzless'), output: { kind: 'stored' } },
  { names: ['unzip'], variant: { flags: words('-p -c -l'), output: { kind: 'stored' } } },
  {
    names: words('gzip gunzip bzip2 bunzip2 xz unxz'),
    ...compressor('-d -f -k'),
  },
  { names: ['zstd'], ...compressor('-d -f -k -q') },
  {
    names: ['tar'],
    syntax: { valueFlags: ['-f', '-C'] },
    output: { kind: 'progress' },
    // Its first operand may be flags without a dash. With `d` it compares, and exits 1 with nothing on stderr.
    errors: {
      ...labelled('-c -C -f -j -J -t -v -x -z'),
      provenIf: ({ args: [first] }) => /^-|^[cfjJtvxz]+$/.test(first?.value ?? ''),
    },
    variant: { flags: ['-O', '--to-stdout'], output: { kind: 'stored' } },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'archive-failed',
    action: 'error',
    kind: 'complaint',
    programs: ['tar', 'unzip', 'zip', 'gzip', 'gunzip', 'xz', 'rsync'],
    source: 'runs of GNU tar 1.34, gzip, Info-ZIP and rsync',
    message: 'Not every file was packed, unpacked or copied.',
    lead: /^tar(?: \(child\))?: .{1,600}: (?:Cannot |Not found in archive)|^rsync: /,
    lines: [
      {
        cues: ['gzip: ', 'xz: '],
        pattern:
          /^(?:gzip|xz): .{1,300}: (?:not in gzip format|unexpected end of|invalid compressed|File format not recognized|unknown suffix)/,
      },
      { cues: ['tar: '], pattern: /^tar: (?:This does not look like|Unexpected EOF)/ },
      { cues: ['End-of-central'], pattern: /^ {2}End-of-central-directory signature not found/ },
      { cues: ['unzip: '], pattern: /^unzip: {1,2}cannot find/ },
      { cues: ['zip error', 'rsync error'], pattern: /^(?:zip|rsync) error: / },
      {
        cues: ['tar: '],
        pattern: /^tar: (?:Error is not recoverable|Exiting with failure|Child returned status)/,
        tellsNoCause: true,
      },
    ],
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['tar'],
    codes: { 2: 'fatal error' },
    mild: [1],
    source: 'GNU tar(1), RETURN VALUE; 1 differs between GNU tar and bsdtar',
  },
  {
    commands: ['unzip'],
    codes: {
      1: 'warnings',
      2: 'damaged archive',
      3: 'badly damaged archive',
      9: 'no zip archive found',
      10: 'bad usage',
      11: 'no matching file',
      50: 'disk full or not writable',
      82: 'wrong password',
    },
    mild: [1],
    source: 'unzip(1), DIAGNOSTICS; 3 and 50 were not run',
  },
  {
    commands: ['rsync'],
    codes: {
      1: 'bad usage',
      3: 'bad source or destination',
      5: 'the server refused',
      10: 'could not connect',
      11: 'file error',
      12: 'the connection broke',
      23: 'some files were not transferred',
      24: 'some source files vanished',
      30: 'timed out',
    },
    mild: [24],
    source: 'rsync(1), EXIT VALUES; 5, 24 and 30 were not run',
  },
]

export const examples: Examples = {
  meanings: {
    tar: { 2: 'tar xf missing' },
    unzip: {
      1: 'zip -q z a.txt; cat a.txt z.zip >w.zip; unzip -o w.zip',
      2: 'zip -q0 z a.txt; sed -i s/alpha/omega/ z.zip; unzip -t z.zip',
      9: 'unzip missing',
      10: 'unzip -Y a',
      11: 'zip -q z a.txt; unzip z.zip missing',
      82: 'zip -qP a z a.txt; unzip -oP b z.zip',
    },
    rsync: {
      1: 'rsync --nosuch',
      3: 'rsync a.txt b.txt config.json',
      10: 'rsync ${CLOSED/http/rsync}/a',
      11: 'rsync a.txt missing/a/b/',
      12: 'rsync -e false a.txt host:a',
      23: 'rsync missing copy',
    },
  },
  failures: {
    'archive-failed': {
      hits: [
        { command: 'tar xf cut.tar 2>&1 | head -1', stdout: 'tar: This does not look like a tar archive' },

        {
          command: 'tar xf mac.tar nosuch; echo unpacked',
          stdout: 'unpacked',
          stderr: [
            "tar: Ignoring unknown extended header keyword 'LIBARCHIVE.x'",
            'tar: nosuch: Not found in archive',
            'tar: Exiting with failure status due to previous errors',
          ],
        },

        { command: 'unzip nosuch.zip 2>&1 | cut -c1-50', stdout: 'unzip:  cannot find or open nosuch.zip, nosuch.zip' },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 tar xzf f 2>&1 | tail -2',
          stdout: ['tar: Child returned status 1', 'tar: Error is not recoverable: exiting now'],
        },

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
        // Written from bsdtar's source.
        {
          why: "it is a warning of Windows' tar",
          tool: 'pwsh',
          command: 'tar -cf a.tar .; "ok"',
          stderr: "tar.exe: ./a.tar: Can't add archive to itself",
        },
      ],
    },
  },
  programs: {
    tar: {
      fails: ['@ -tf missing', '@ -f missing', '@ -f out missing', '@ -t'],
      values: { '-f': 'missing', '-C': '.' },
    },
  },
}
