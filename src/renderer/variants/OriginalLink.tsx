import type { ReactNode } from 'react';
import { describeChanges, type Variant } from '../../core/problem/variant.ts';
import { api, useRoute } from '../state/api.ts';
import { showProblems } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { LinkButton } from '../widgets/Buttons.tsx';

export function OriginalLink({
  problem,
  variant,
}: {
  problem: { key: number; id: string };
  variant: Variant;
}): ReactNode {
  const { data: original } = useRoute('original', api.variants.original, problem.key);
  const isBlind = usePreferences((state) => state.blind);
  const changes = describeChanges(variant.changes);
  const dataset = original?.dataset ?? variant.origin.dataset;
  return (
    <p className="muted original-link">
      A variant of{' '}
      {original && !isBlind ? (
        <LinkButton onClick={() => showProblems(original.dataset, `The original of ${problem.id}`, [original.key])}>
          {original.id}
        </LinkButton>
      ) : (
        variant.of
      )}
      {dataset && ` in ${dataset}`}
      {changes && `, with ${changes}`}.{original === null && ' The original is not in this workspace.'}
    </p>
  );
}
