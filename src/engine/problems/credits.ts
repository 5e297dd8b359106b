import { isMachine } from '../../core/problem/credits.ts';
import { type Literal, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { describeLiteral, linesOf } from '../../core/problem/items.ts';
import { type Origins, originOf, originsFrom } from '../../core/problem/origins.ts';
import { FIELDS_PART, partNamed, REVIEW_PART } from '../../core/problem/parts.ts';
import type { Workspace } from '../store/workspace.ts';
import { originsOf } from './formalizations.ts';
import { hasOthersCredit, readCredits } from './history.ts';
import { readPart, sourcePart } from './parts.ts';
import { isParsedRecord } from './source-records.ts';
import { isVariant } from './variants.ts';

/** Where the working formalization's literals and keypoints come from. */
export function readOrigins(workspace: Workspace, problem: number): Origins {
  const credits = hasOthersCredit(workspace, problem, WORKING) ? readCredits(workspace, problem, WORKING) : new Map();
  return originsFrom(
    readPart(workspace, problem, SOURCE),
    credits,
    readPart(workspace, problem, REVIEW_PART),
    isVariant(workspace, problem) ? 'generated' : isParsedRecord(workspace, problem) ? 'diagram parser' : 'source',
  );
}

/** The texts of the source's literals that a machine took out, where no person has accepted or approved that. */
export function removedUnseen(workspace: Workspace, problem: number): string[] {
  if (!hasOthersCredit(workspace, problem, WORKING)) return [];
  const credits = readCredits(workspace, problem, WORKING);
  const { seen } = readPart(workspace, problem, REVIEW_PART);
  const now = linesOf(readPart(workspace, problem, WORKING));
  return readPart(workspace, problem, SOURCE).literals.flatMap((literal) => {
    const line = describeLiteral(literal);
    const credit = now.has(line) ? undefined : credits.get(`− ${line}`);
    const isApproved = seen !== undefined && !linesOf(seen.formalization).has(line);
    return credit && isMachine(credit.author) && !credit.isAccepted && !isApproved ? literal.text : [];
  });
}

/** The texts of those `literals` of a formalization that a machine wrote and no reviewer has approved. */
export function draftedAmong(workspace: Workspace, problem: number, forms: string, literals: Literal[]): string[] {
  if (forms !== WORKING)
    return originsOf(workspace, [problem], forms)[0]?.origin === 'run' ? literals.map(({ text }) => text) : [];
  if (!hasOthersCredit(workspace, problem, WORKING) && !isParsedRecord(workspace, problem)) return [];
  const origins = readOrigins(workspace, problem);
  return literals.filter((literal) => originOf(origins, literal).isDraft).map(({ text }) => text);
}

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
