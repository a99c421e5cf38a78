// The shape of a family's examples. They are for tests only, and the build drops them.

export interface Examples {
  /**
   * By rule id: runs that it must catch, at least one for each of its lines, and near-misses with the reason. They
   * are real, unless a comment or the rule's `source` says otherwise.
   */
  failures?: Record<string, { hits: Run[]; misses: (Run & { why: string })[] }>
  /** How real good runs ended, with both streams together. Each success line needs one. */
  successes?: Run[]
  /**
   * By rule id. `answer` and `error` are run in a real shell, in a small project with a git history. `recorded`
   * stands in where the program cannot run in a test.
   */
  answers?: Record<string, { answer: string; error: string; tool?: 'pwsh' } | { recorded: Recorded }>
  /**
   * By an entry's first command: for each of its codes, a command that ends in it. They are run in real bash, in the
   * same project, with `$URL` a server on loopback. A code with none has "not run" in its entry's `source`.
   */
  meanings?: Record<string, Record<number, string>>
  /** For a program with `provenFlags` that `NAME missing` does not test. A key may be several names, with commas. */
  programs?: Record<string, Trial>
}

/** A run that exited 0. Its output is a line or a list of lines. */
interface Run {
  command: string
  stdout?: string | string[]
  stderr?: string | string[]
  tool?: 'pwsh'
}

interface Recorded {
  command: string
  stdout: string
  error: [code: number, stderr: string]
}

/** How the tests run a program into failure, once with each of its proven flags. */
interface Trial {
  /** Commands that fail. `@` stands for the program with the flag, and `@@` for the flag alone. */
  fails?: string[]
  /** A valid value for each flag that takes one, if `1` is not. */
  values?: Record<string, string>
  /** Why it cannot be run in a test, and where its facts are from instead. */
  notRun?: string
}
