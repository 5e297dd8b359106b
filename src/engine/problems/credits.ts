import { isMachine } from '../../core/problem/credits.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { FIELDS_PART, partNamed } from '../../core/problem/parts.ts';
import type { Workspace } from '../store/workspace.ts';
import { hasOthersCredit, readCredits } from './history.ts';
import { readPart, sourcePart } from './parts.ts';

/** The differences from the source that a machine made, in the question and the formalization, each with its reason. */
export function machineMadeLines(workspace: Workspace, problem: number): Map<string, string> {
  return new Map(
    [FIELDS_PART, WORKING]
      .filter((part) => hasOthersCredit(workspace, problem, part))
      .flatMap((part) => {
        const credits = readCredits(workspace, problem, part);
        return partNamed(part)
          .differences(sourcePart(workspace, problem, part), readPart(workspace, problem, part))
          .flatMap((line): [string, string][] => {
            const credit = credits.get(line);
            return credit && isMachine(credit.author) ? [[line, credit.reason]] : [];
          });
      }),
  );
}
