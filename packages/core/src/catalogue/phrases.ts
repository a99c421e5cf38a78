// Wording that many programs share. Translations are from the message catalogues of glibc 2.36 and git 2.39.
import type { Phrases } from '../shell/catalogue.ts'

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

export const PHRASES: Phrases = {
  fileErrors: [...NO_SUCH_FILE, ...PERMISSION_DENIED, 'Is a directory', 'Not a directory'],
  complaintWords: COMPLAINT_WORDS,
  brokenPipe: /Broken ?pipe|EPIPE|signal 13|SIGPIPE|curl: \(23\)|断开的管道/i,
  readsFile: /\.read(?:lines|_text|FileSync)?\(|readFileSync\(|in open\(|in sys\.stdin|Get-Content/,
  loadsModule: /^\s*(?:import |from \S+ import |require\b|use \w)/,
}
