import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { OfferedRepair } from '../../engine/curation/repairs.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { api, refresh } from '../state/api.ts';
import { useEditor } from '../state/editor.ts';
import { pause } from '../state/timing.ts';

export type ProblemAudit = Awaited<ReturnType<typeof api.audit.findings.query>>;

/** Typing and paging quickly should start no work that is thrown away. */
const SETTLE_MS = { findings: 120, repairs: 300 };

export function useFindings(problem: StoredProblem): UseQueryResult<ProblemAudit> {
  return useFollowing('findings', problem, async () => {
    const audit = await api.audit.findings.query(problem.key);
    if (audit.wasStale) refresh('rows', 'review');
    return audit;
  });
}

export function useRepairs(problem: StoredProblem): UseQueryResult<OfferedRepair[]> {
  return useFollowing('repairs', problem, () => api.audit.repairs.query(problem.key));
}

/** Asks again after each saved edit, and meanwhile keeps the same problem's last answer on screen. */
function useFollowing<Answer>(
  name: keyof typeof SETTLE_MS,
  { key, text, choices, answer, value, split }: StoredProblem,
  ask: () => Promise<Answer>,
): UseQueryResult<Answer> {
  const revision = useEditor(({ open }) => open?.revision);
  return useQuery({
    queryKey: [name, key, revision, text, choices, answer, value, split],
    async queryFn({ signal }) {
      await pause(SETTLE_MS[name], signal);
      return ask();
    },
    placeholderData: (last, query) => (query?.queryKey[1] === key ? last : undefined),
    gcTime: 0,
  });
}
