export type TroubleKind = 'full' | 'read-only' | 'missing' | 'damaged' | 'failing' | 'busy' | 'newer';

/** What is wrong, and what to do about it. */
const EXPLANATIONS: Record<TroubleKind, { title: string; remedy: string }> = {
  full: {
    title: 'The disk is full',
    remedy: 'What was saved is safe. Free some space and try again, or copy the workspace to another disk.',
  },
  'read-only': {
    title: 'The workspace is read-only',
    remedy: 'Make the folder and its files writable and try again, or copy the workspace to another folder.',
  },
  missing: {
    title: 'The workspace was moved, replaced or removed',
    remedy: 'Put it back or connect its drive and try again, or open it where it is now.',
  },
  damaged: {
    title: 'The database is damaged',
    remedy: 'Restore a backup. The damaged file is kept beside the backups.',
  },
  failing: {
    title: 'The disk cannot be read or written',
    remedy: 'Check that the drive is connected and has room, and try again, or copy the workspace to another disk.',
  },
  busy: {
    title: 'Another process keeps the workspace locked',
    remedy: 'Try again when its import or restore has ended.',
  },
  newer: { title: 'A newer Geoform Studio wrote this workspace', remedy: 'Update the app.' },
};

/** By the start of SQLite's or the system's error code. The first match counts. */
const KINDS_BY_CODE: [RegExp, TroubleKind][] = [
  [/^(?:SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)/, 'full'],
  [/^SQLITE_READONLY_DBMOVED/, 'missing'],
  [/^(?:SQLITE_READONLY|SQLITE_PERM|EROFS|EACCES|EPERM)/, 'read-only'],
  [/^(?:SQLITE_CORRUPT|SQLITE_NOTADB)/, 'damaged'],
  [/^(?:SQLITE_IOERR|SQLITE_CANTOPEN|EIO$)/, 'failing'],
  [/^SQLITE_BUSY/, 'busy'],
];

export interface Trouble {
  kind: TroubleKind;
  title: string;
  /** The system's own words, or empty. */
  detail: string;
  remedy: string;
}

/** The fault is in the workspace's folder or disk and not in the request, which may work later. */
export class WorkspaceError extends Error {
  readonly trouble: Trouble;

  constructor(kind: TroubleKind, detail = '') {
    const { title, remedy } = EXPLANATIONS[kind];
    super(`${title}${detail && ` (${detail})`}. ${remedy}`);
    this.trouble = { kind, title, detail, remedy };
  }
}

/** For errors from the workspace's own files: a `WorkspaceError` where the cause is a known one, else the error itself. */
export function explained(error: unknown): unknown {
  const { code, message } = (error ?? {}) as NodeJS.ErrnoException;
  const kind = KINDS_BY_CODE.find(([codes]) => codes.test(String(code)))?.[1];
  return kind ? new WorkspaceError(kind, kind === 'full' || kind === 'busy' ? '' : message) : error;
}

export function troubleOf(error: unknown): Trouble | undefined {
  const known = explained(error);
  if (known instanceof WorkspaceError) return known.trouble;
  return error instanceof Error ? troubleOf(error.cause) : undefined;
}
