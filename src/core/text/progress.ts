import { count } from './numbers.ts';

export interface Progress {
  done: number;
  total: number;
  msLeft: number | null;
  usage: { promptTokens: number; completionTokens: number };
}

/** Such as `120 / 300, 4 min left, 81,250 tokens`. */
export function describeProgress({ done, total, msLeft, usage }: Progress): string {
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
