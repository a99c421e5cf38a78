// PowerShell's error records: which are no errors, and whose they are.

// Under `2>&1`, Windows PowerShell 5.1 dresses the first line of a program's stderr as an error, whatever it says:
//
//     tool : Switched to a new branch
//     At line:1 char:1
//     + tool 2>&1
//     + ~~~~~~~~~
//         + CategoryInfo          : NotSpecified: (Switched to a new branch:String) [], RemoteException
//         + FullyQualifiedErrorId : NativeCommandError

const ID = 'NativeCommandError'
/** The position is translated, and a long line is broken at the console's width. */
const MESSAGE = String.raw`^[^\s:]{1,100} : ?((?:[^\n]{0,500}\n){1,4}?)`
const POSITION = String.raw`(?:[^\n]{1,300}:\d+ [^\n]{1,20}\d\r?\n(?:\+[^\n]{0,300}\n){2})?`
const DETAILS = String.raw` {0,8}\+ CategoryInfo (?:[^\n]{0,300}\n){1,3}? {0,8}\+ FullyQualifiedErrorId : ${ID}\b`
const RECORD = new RegExp(MESSAGE + POSITION + DETAILS, 'gm')

/** The text as the programs wrote it. Where a line does speak of `trouble`, its record's id stays below it. */
function withoutNativeRecords(text: string, trouble: RegExp): string {
  if (!text.includes(ID)) return text
  return text.replace(RECORD, (_, message: string) => message + (trouble.test(message) ? ID : ''))
}

const CONCISE_HEADING = String.raw`\r?\nLine \|\r?\n[^\n]{0,500}\n[^\n]{0,500}\n {1,12}\| `
const EXISTING_FOLDER = new RegExp(
  // PowerShell 7, in a command of one line or of several
  String.raw`^New-Item: ?(?:${CONCISE_HEADING})?An item with the specified name [^\n]{1,500}(?:\n {1,12}\| [^\n]{1,500}){0,3}` +
    // Windows PowerShell 5.1, whose message is translated
    String.raw`|^(?:mkdir|md|ni|New-Item) : (?:(?![^\n]{0,20}FullyQ)[^\n]{0,500}\n){1,10}? {0,8}\+ FullyQualifiedErrorId : DirectoryExist[^\n]{0,100}`,
  'gim',
)

/** `mkdir -p out` complains of a folder that is there already, where bash's would not. Nothing is lost by that. */
function withoutExistingFolders(text: string): string {
  return /An item with the specified name|DirectoryExist/.test(text) ? text.replace(EXISTING_FOLDER, '') : text
}

/** A whole record of Windows PowerShell 5.1. It captures the id, which may be broken at the console's width. */
const FULL_RECORD = new RegExp(
  String.raw`^[\w-]{1,60} : (?:(?![^\n]{0,20}\+ CategoryInfo)[^\n]{0,500}\n){1,8}? {0,8}\+ CategoryInfo (?:[^\n]{0,300}\n){1,3}?` +
    String.raw` {0,8}\+ FullyQualifiedErrorId : (\S{1,200}(?: ?\r?\n {3}\S{1,200})?)`,
  'gm',
)

export function withoutRecords(text: string, ids: string[]): string {
  if (ids.length === 0 || !text.includes('FullyQualifiedErrorId')) return text
  return text.replace(FULL_RECORD, (record, id: string) => {
    // Another step's complaint must not go with it.
    const isAlone = record.match(/^[\w-]{1,60} ?: /gm)!.length === 1
    return isAlone && ids.includes(id.replace(/\s/g, '')) ? '' : record
  })
}

export const withoutHarmlessRecords = (text: string, trouble: RegExp): string =>
  withoutNativeRecords(withoutExistingFolders(text), trouble)

/** Under `$PSNativeCommandUseErrorActionPreference`, PowerShell reports every code but 0 as an error. */
const REPORTED_EXIT =
  /^NativeCommandExitException: [^]{0,1000}?Program "([^"\n]{1,200})" ended with non-zero exit code: (-?\d+)/

/** What the record at `start` says, if it only reports a program's code. */
export function reportedExit(text: string, start: number): { program: string; code: number } | undefined {
  const [, program, code] = REPORTED_EXIT.exec(text.slice(start, start + MAX_RECORD_CHARS)) ?? []
  return program === undefined ? undefined : { program, code: Number(code) }
}

/** `     | Cannot find path`, `    + CategoryInfo : …` */
const LATER_LINE = /^(?: {1,12}\| | {0,8}\+ CategoryInfo )/
/** `Get-Item: ` before `Line |`, or `rm : Cannot find path` */
const FIRST_LINE = /^\S{1,200}(?:: ?(?=\r?\nLine \|)| : )/gm
const MAX_RECORD_CHARS = 2000

/** Only the first line of an error record says whose it is. This is that line's start, for a later line at `start`. */
export function headingOfRecord(text: string, start: number): string | undefined {
  if (!LATER_LINE.test(text.slice(start, start + 40))) return undefined
  const before = text.slice(Math.max(0, start - MAX_RECORD_CHARS), start)
  return before.match(FIRST_LINE)?.at(-1)
}
