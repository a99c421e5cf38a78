// How programs word a complaint. Translations are from the message catalogues of glibc 2.36 and git 2.39.
import { programName } from './invocation.ts'

export const NO_SUCH_FILE: string[] = [
  'No such file or directory',
  'no such file or directory',
  '没有那个文件或目录',
  '沒有此一檔案或目錄',
  'そのようなファイルやディレクトリはありません',
  '그런 파일이나 디렉터리가 없습니다',
  'Datei oder Verzeichnis nicht gefunden',
  'Aucun fichier ou dossier de ce type',
  'No existe el fichero o el directorio',
  'Arquivo ou diretório inexistente',
  'Нет такого файла или каталога',
]
export const PERMISSION_DENIED: string[] = [
  'Permission denied',
  'permission denied',
  '权限不够',
  '拒絕不符權限的操作',
  '許可がありません',
  '허가 거부',
  'Keine Berechtigung',
  'Permission non accordée',
  'Permiso denegado',
  'Permissão negada',
  'Отказано в доступе',
]
export const SYSTEM_ERRORS: string[] = [...NO_SUCH_FILE, ...PERMISSION_DENIED, 'Is a directory', 'Not a directory']

/** git's `fatal` and `error`. */
export const COMPLAINT_WORDS: string[] = [
  'fatal',
  'error',
  '致命错误',
  '错误',
  '致命錯誤',
  '錯誤',
  'Schwerwiegend',
  'Fehler',
  'erreur',
  'ödesdigert',
  'fel',
  'onulmaz',
  'hata',
  'kesalahan',
  'фатална грешка',
  'грешка',
]

/** The `grep` of `grep: …` or `/usr/bin/grep: …`. French has a space before the colon, and Chinese a wide colon. */
export function labelOf(line: string): string | undefined {
  const label = /^[^\s:：][^:：]{0,119}(?=[:：])/.exec(line)?.[0]
  return label === undefined ? undefined : programName(label.trimEnd())
}

/** `(eval)` is zsh's name for a command string, and `environment` bash's for a function in one. */
export const isShellLabel = (label: string): boolean => /^-?(?:ba|da|z|k)?sh$|^\(eval\)$|^environment$/.test(label)
