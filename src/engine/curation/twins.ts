import type { TwinRelation } from '../../core/audit/kinds.ts';
import type { TwinKeys } from '../../core/audit/twin-keys.ts';
import { type Twin, twinFindings } from '../../core/audit/twins.ts';
import { uniqueBy } from '../../core/common/lists.ts';
import { inSlices } from '../jobs/slices.ts';
import { unitOf } from '../problems/variants.ts';
import { isAmong, selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { replaceFindings } from './findings.ts';
import { digest } from './inputs.ts';

export interface Family {
  relation: TwinRelation;
  family: string;
}

/** For each split: how many sorts of member stand for a family, and how many of each sort. */
const SAMPLED = 5;

const MEMBERS = `
  SELECT p.key, d.name AS dataset, p.split, p.id,
    coalesce(p.value, p.choice_values ->> max(unicode(upper(p.answer)) - 65, 0)) AS gold,
    (SELECT family FROM twins WHERE problem = p.key AND relation = 'problem') AS problem,
    (SELECT family FROM twins WHERE problem = p.key AND relation = 'diagram') AS diagram
  FROM problems p JOIN whole_datasets d ON d.key = p.dataset`;

export function familiesOf(workspace: Workspace, problem: number): Family[] {
  return workspace.all<Family>('SELECT relation, family FROM twins WHERE problem = ?', problem);
}

export function membersOf(workspace: Workspace, family: Family, most = -1): number[] {
  const sql = 'SELECT problem FROM twins WHERE relation = @relation AND family = @family LIMIT @most';
  return selectKeys(workspace, sql, { ...family, most });
}

export function problemsWithTwins(workspace: Workspace): number[] {
  const shared = 'SELECT relation, family FROM twins GROUP BY 1, 2 HAVING count(*) > 1';
  return selectKeys(workspace, `SELECT problem FROM twins WHERE (relation, family) IN (${shared})`);
}

export function saveFamilies(workspace: Workspace, problem: number, keys: TwinKeys, diagram: string | undefined): void {
  const families: Record<TwinRelation, string | null | undefined> = {
    diagram,
    problem: (keys.question ?? diagram) && digest([keys.question, diagram ?? keys.rest]),
    text: keys.text && digest(keys.text),
    literals: keys.literals && digest(keys.literals),
  };
  workspace.run('DELETE FROM twins WHERE problem = ?', problem);
  for (const [relation, family] of Object.entries(families)) {
    if (family) workspace.run('INSERT INTO twins VALUES (?, ?, ?)', problem, relation, family);
  }
}

/** Writes the findings that problems have as twins. Each family is read once, so the work stays linear. */
export class TwinPass {
  readonly #workspace: Workspace;
  readonly #samples = new Map<string, Twin[]>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  update(problems: readonly number[]): void {
    const workspace = this.#workspace;
    const found = problems.flatMap((key) => {
      const own = workspace.get<Twin>(`${MEMBERS} WHERE p.key = ?`, key);
      const families = familiesOf(workspace, key).map((family) => [family.relation, this.#sampleOf(family)]);
      return own ? [{ key, findings: twinFindings(own, Object.fromEntries(families), this.#originalsOf(key)) }] : [];
    });
    workspace.transaction(() => {
      for (const { key, findings } of found) replaceFindings(workspace, key, 'twins', findings);
    });
  }

  #originalsOf(problem: number): Twin[] {
    const unit = unitOf(this.#workspace, problem);
    const original = unit === problem ? undefined : this.#workspace.get<Twin>(`${MEMBERS} WHERE p.key = ?`, unit);
    if (!original) return [];
    const copies = original.problem ? this.#sampleOf({ relation: 'problem', family: original.problem }) : [];
    return uniqueBy([original, ...copies], ({ key }) => key);
  }

  #sampleOf({ relation, family }: Family): Twin[] {
    const name = `${relation} ${family}`;
    const known = this.#samples.get(name);
    if (known) return known;
    const members = this.#workspace.all<Twin>(
      `${MEMBERS} JOIN twins t ON t.problem = p.key WHERE t.relation = ? AND t.family = ? ORDER BY t.problem`,
      ...[relation, family],
    );
    const sortOf = (twin: Twin): unknown => (relation === 'problem' ? twin.gold : twin.problem);
    const sample = [...Map.groupBy(members, ({ dataset, split }) => JSON.stringify([dataset, split])).values()].flatMap(
      (split) => [...Map.groupBy(split, sortOf).values()].slice(0, SAMPLED).flatMap((sort) => sort.slice(0, SAMPLED)),
    );
    // Only large families are cached. Most have one member, and caching those would only take memory.
    if (members.length > SAMPLED) this.#samples.set(name, sample);
    return sample;
  }
}

/** The first few problems that share a family with this one, so that a person can go and compare. */
export function twinsOf(workspace: Workspace, problem: number): Pick<Twin, 'key' | 'dataset' | 'split' | 'id'>[] {
  const twins = familiesOf(workspace, problem).flatMap((family) =>
    workspace.all<Twin>(
      `${MEMBERS} JOIN twins t ON t.problem = p.key WHERE t.relation = @relation AND t.family = @family AND p.key <> @problem
       ORDER BY t.problem LIMIT ${2 * SAMPLED}`,
      { ...family, problem },
    ),
  );
  return uniqueBy(twins, ({ key }) => key).map(({ key, dataset, split, id }) => ({ key, dataset, split, id }));
}

/** The problems whose findings may name one of these. */
export async function relativesOf(workspace: Workspace, problems: readonly number[]): Promise<number[]> {
  const [seen, relatives] = [new Set<string>(), new Set<number>()];
  await inSlices(problems, (problem) => {
    for (const family of familiesOf(workspace, problem)) {
      const name = `${family.relation} ${family.family}`;
      if (seen.has(name)) continue;
      seen.add(name);
      for (const key of membersOf(workspace, family)) relatives.add(key);
    }
  });
  const isOwn = isAmong(problems);
  return [...relatives].filter((key) => !isOwn(key));
}
