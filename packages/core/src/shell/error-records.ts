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
export function withoutNativeRecords(text: string, trouble: RegExp): string {
  if (!text.includes(ID)) return text
  return text.replace(RECORD, (_, message: string) => message + (trouble.test(message) ? ID : ''))
}
