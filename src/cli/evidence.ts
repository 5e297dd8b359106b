import type { Command } from 'commander';
import type { Gap, PagePlace } from '../core/audit/account/entries.ts';
import { isVerified, STANDING_NAMES } from '../core/audit/account/standing.ts';
import { count } from '../core/common/numbers.ts';
import { describeEdits } from '../core/editing/edits.ts';
import { centreOf } from '../core/geometry/boxes.ts';
import { MAKER_NAMES, type Origin, originOf } from '../core/problem/origins.ts';
import { evidenceFor } from '../engine/curation/accounts.ts';
import { readOrigins } from '../engine/problems/credits.ts';
import { readProblem } from '../engine/problems/problems.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { print, printJson, printTable } from './output.ts';

export function addEvidenceCommand(program: Command): void {
  onProblem(program.command('evidence'))
    .description("each literal's support on the page and its origin, and what the page has that no label says")
    .withProblem(async ({ workspace, livePool: pool }, { key }, { json }: ProblemOptions) => {
      const { id, split, text } = readProblem(workspace, key);
      const { formalization, account, standing } = await evidenceFor({ workspace, pool }, key);
      const origins = readOrigins(workspace, key);
      const originFields = ({ maker, isSeen }: Origin): { origin: Origin['maker']; seen: boolean } => ({
        origin: maker,
        seen: isSeen,
      });
      const literals = formalization.literals.map((literal, index) => {
        const { kind = 'unsupported', span, boxes = [] } = account.supports[index] ?? {};
        return { literal: literal.text, support: kind, span, boxes, ...originFields(originOf(origins, literal)) };
      });
      const { items, gaps } = account;
      if (json) {
        const keypoints = formalization.points.map((point) => ({
          ...point,
          ...originFields(originOf(origins, point)),
        }));
        printJson({ id, split, verified: isVerified(standing), standing, literals, keypoints, items, gaps });
        return;
      }
      print(`${split}/${id}: ${STANDING_NAMES[standing]}`, '');
      printTable(
        ['literal', 'support', 'origin', 'place'],
        literals.map((each) => [
          each.literal,
          each.support,
          MAKER_NAMES[each.origin] + (each.seen ? '' : ' (unseen)'),
          describePlace(text, each),
        ]),
      );
      print(
        '',
        gaps.length === 0
          ? 'No gaps.'
          : `${count(gaps.length, 'gap')}${standing === 'approved' ? ', closed by approval' : ''}:`,
      );
      for (const gap of gaps) printGap(text, gap, formalization.literals[gap.literal ?? -1]?.text);
    });
}

function printGap(text: string, gap: Gap, literal: string | undefined): void {
  const subject = gap.kind === 'doubtful' ? `${literal}: ` : '';
  const place = describePlace(text, gap);
  print(`  ${gap.kind}  ${subject}${gap.message}${place && ` (${place})`}`);
  if (gap.edits.length > 0) print(`    To close it: ${describeEdits(gap.edits)}`);
}

/** The question's words, and the middle of each box in pixels. */
function describePlace(text: string, { span, boxes }: PagePlace): string {
  const middles = boxes.map(centreOf).map(({ x, y }) => `at ${Math.round(x)},${Math.round(y)}`);
  return [...(span ? [`“${text.slice(span.from, span.to).trim()}”`] : []), ...middles].join(', ');
}
