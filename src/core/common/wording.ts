import { count } from './numbers.ts';

export interface JobPace {
  done: number;
  total: number;
  msLeft: number | null;
  usage: { promptTokens: number; completionTokens: number };
}

/** Such as `120 / 300, 4 min left, 81,250 tokens`. */
export function describeProgress({ done, total, msLeft, usage }: JobPace): string {
  const tokens = usage.promptTokens + usage.completionTokens;
  return [
    `${done} / ${total}`,
    msLeft !== null && `${roughly(msLeft / 1000)} left`,
    tokens > 0 && count(tokens, 'token'),
  ]
    .filter(Boolean)
    .join(', ');
}

function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const BACKUP_KINDS: Record<string, string> = {
  auto: 'Automatic',
  manual: 'By hand',
  'before-removal': 'Before a removal',
  'before-update': 'Before an update',
  'before-restore': 'Before a restore',
};

export function backupKindName(kind: string): string {
  return BACKUP_KINDS[kind] ?? 'Before a migration';
}

export function fileSize(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Such as `2026-03-01 14:05:09`. The Swedish locale has exactly this format. */
export function localTime(ms: number): string {
  return new Date(ms).toLocaleString('sv');
}

export function capitalized(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}
