// The shape of a tiny project, with which `pnpm drift` tries the newest release of a tool.

export interface Project {
  /** The name by which `pnpm drift` selects it. */
  tool: string
  /** The packages that supply the tool, by installer. */
  install: { conda?: string[]; pip?: string[]; npm?: string[] }
  /** A command whose output has the tool's version, if `TOOL --version` is not. */
  version?: string
  /** The files, by path. Each command gets a fresh copy, and needs no network. */
  files: Record<string, string>
  /** A script that runs first, unjudged. */
  setup?: string
  /** Commands of which nothing may be said. */
  healthy: (string | Trial)[]
  /** Commands that must be flagged when their status is hidden, and never explained away when it is not. */
  broken: (string | Trial)[]
  /** Commands whose exit code must be explained as an answer. */
  answers?: (string | Trial)[]
}

export interface Trial {
  run: string
  /** A script that runs after the project's own. */
  setup?: string
  /** It fails, or leaves its work undone, and still exits 0. */
  exitsZero?: true
  /** Fewer of its last lines than this hold no sign of the failure, so only a recorded status can tell. */
  needsLines?: number
}
