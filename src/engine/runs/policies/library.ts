import type { Pinned } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { INITIAL_POLICY, POLICY_PREFIX } from '../../../core/runs/evaluation/settings.ts';
import { readJob } from '../../jobs/records.ts';
import { readPrompt } from '../../models/prompt-files.ts';
import { unitOf } from '../../problems/variants.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { EvolveConfig } from '../evolution/plan.ts';
import { runsThatWrote } from '../evolution/steps.ts';

const LONGEST_POLICY = 200_000;

export interface Policy {
  name: string;
  text: string;
  /** Who or what wrote it. */
  origin: string;
}

export function listPolicies(workspace: Workspace): Policy[] {
  const initial = {
    name: INITIAL_POLICY,
    text: readPrompt(workspace, 'initial-policy'),
    origin: 'the prompt file initial-policy.md',
  };
  return [initial, ...workspace.all<Policy>('SELECT name, text, origin FROM policies ORDER BY rowid')];
}

export function requirePolicy(workspace: Workspace, name: string): Policy {
  const policies = listPolicies(workspace);
  const found = policies.find((policy) => policy.name === name);
  if (!found)
    throw new InputError(
      `No policy is named "${name}". The library has: ${policies.map((policy) => policy.name).join(', ')}.`,
    );
  return found;
}

/** Runs keep their own copy of a policy's text, so replacing one here changes none of them. */
export function savePolicy(workspace: Workspace, policy: Policy, replace: boolean): void {
  const [name, text] = [policy.name.trim(), policy.text.replaceAll('\r\n', '\n').trim()];
  if (name === '' || text === '') throw new InputError('A policy needs a name and a text.');
  if (text.length > LONGEST_POLICY) throw new InputError(`A policy may have ${LONGEST_POLICY} characters at most.`);
  if (name === INITIAL_POLICY) throw new InputError('The initial policy is built in. Save yours under another name.');
  const { changes } = workspace.run(
    `INSERT INTO policies VALUES (@name, @text, @origin, @now) ON CONFLICT DO ${replace ? 'UPDATE SET text = @text, origin = @origin' : 'NOTHING'}`,
    { name, text, origin: policy.origin, now: new Date().toISOString() },
  );
  if (changes === 0) throw new InputError(`A policy is already named "${name}".`);
}

export function removePolicy(workspace: Workspace, name: string): void {
  if (requirePolicy(workspace, name).name === INITIAL_POLICY)
    throw new InputError('The initial policy is built in, and cannot be removed.');
  workspace.run('DELETE FROM policies WHERE name = ?', name);
}

/** How many of these problems a policy was evolved on: on them, their originals or their variants. */
export function countFamiliar(workspace: Workspace, text: string, problems: readonly number[]): number {
  const seen = new Set([...evolvedOn(workspace, text)].map((key) => unitOf(workspace, key)));
  return seen.size === 0 ? 0 : problems.filter((key) => seen.has(unitOf(workspace, key))).length;
}

/** The training and validation problems of the runs that wrote this text or one of its ancestors. */
function evolvedOn(workspace: Workspace, text: string): Set<number> {
  const seen = new Set<number>();
  const ancestors = new Set([text]);
  for (const policy of ancestors) {
    for (const run of runsThatWrote(workspace, policy)) {
      const { training, validation, initialPolicy } = readJob(workspace, run).config as EvolveConfig;
      for (const key of [...training, ...validation]) seen.add(key);
      ancestors.add(initialPolicy);
    }
  }
  return seen;
}

/** A run that repeats another has that one's text. */
export function readPolicy(workspace: Workspace, name: string, pinned?: Pinned): string {
  return pinned?.texts[POLICY_PREFIX + name] ?? requirePolicy(workspace, name).text;
}
