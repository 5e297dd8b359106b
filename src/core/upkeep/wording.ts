const BACKUP_KINDS: Record<string, string> = {
  auto: 'Automatic',
  manual: 'By hand',
  'before-restore': 'Before a restore',
};

export function backupKindName(kind: string): string {
  return BACKUP_KINDS[kind] ?? 'Before an update';
}

export function fileSize(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Such as `2026-03-01 14:05:09`, which Swedish happens to write. */
export function localTime(ms: number): string {
  return new Date(ms).toLocaleString('sv');
}
