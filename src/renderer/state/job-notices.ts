import { type BadItem, describeBadItem } from '../../core/common/bad-item.ts';
import { api } from './api.ts';
import { useEngine } from './engine-events.ts';
import { notify } from './overlays.ts';

/** A shorter job gets no notice, since whoever started it is still watching. */
const LONG_MS = 5000;

/** Says when a long job ends, also to someone who has turned to another window. */
export function followLongJobs(): void {
  // Times are taken by this window's clock, since a shared server's may differ.
  let firstSeen = new Map<number, number>();
  useEngine.subscribe(({ running, isConnected }) => {
    const before = firstSeen;
    firstSeen = new Map(running.map(({ id }) => [id, before.get(id) ?? Date.now()]));
    for (const [id, seenAt] of isConnected ? before : []) {
      if (!firstSeen.has(id) && Date.now() - seenAt >= LONG_MS) announce(id).catch(() => {});
    }
  });
}

async function announce(id: number): Promise<void> {
  const { kind, status, message, result } = await api.jobs.read.query(id);
  const ending = status === 'done' ? 'is done' : status === 'failed' ? 'failed' : `was ${status}`;
  const headline = `${jobName(kind)} ${ending}.`;
  const detail = status === 'done' ? describeFailed(result) : message.replace(`The job ${ending}. `, '');
  const notice = `${headline} ${detail}`.trim();
  if (document.hasFocus()) return notify(notice);
  const { title } = document;
  document.title = `${headline} ${title}`;
  const onReturn = (): void => {
    document.title = document.title.replace(`${headline} `, '');
    notify(notice);
  };
  addEventListener('focus', onReturn, { once: true });
}

/** Names the first failed problem, since the form that lists them all may have been closed. */
function describeFailed(result: unknown): string {
  const failed = (result as { failed?: unknown } | null)?.failed;
  const [first, ...rest] = Array.isArray(failed) ? (failed as BadItem[]) : [];
  if (!first?.id) return '';
  const more = rest.length > 0 ? ` Start it again to list the other ${rest.length}.` : '';
  return `It failed on ${describeBadItem(first)}${more}`;
}

const VERBS: Record<string, string> = {
  import: 'Importing',
  remove: 'Removing',
  merge: 'Merging',
  export: 'Exporting',
  release: 'Releasing',
  preview: 'Auditing',
  sample: 'Sampling',
  mark: 'Marking',
  'bulk-fix': 'Fixing',
  'bulk-undo': 'Undoing',
  clean: 'Cleaning',
  adopt: 'Adopting',
  label: 'Labelling',
  vary: 'Varying',
  detect: 'Detecting',
  audit: 'Auditing',
  solve: 'Solving',
  outcomes: 'Checking',
  formalize: 'Formalizing',
  propose: 'Formalizing',
  evaluate: 'Evaluating',
  evolve: 'Evolving',
  trial: 'Trying the policy',
};

export function jobName(kind: string): string {
  return VERBS[kind] ?? kind;
}
