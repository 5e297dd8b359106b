import { randomUUID } from 'node:crypto';
import { Argument, type Command, Option } from 'commander';
import { FINDING_KINDS } from '../core/audit/kinds.ts';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { validated } from '../core/common/validation.ts';
import { literalTexts, pointNames, WORKING } from '../core/problem/formalization.ts';
import { describeReview, REVIEW_STATES, type ReviewState } from '../core/problem/review.ts';
import { type Comment, describePin, newCommentSchema, type Pin } from '../core/review/comments.ts';
import { describeUnaudited } from '../core/review/listing.ts';
import { filteredProblems } from '../engine/curation/filtered.ts';
import { refreshEdited } from '../engine/curation/refresh.ts';
import { addComment, readComments, resolveComment } from '../engine/problems/comments.ts';
import { readHistory } from '../engine/problems/history.ts';
import { readPart } from '../engine/problems/parts.ts';
import { markProblem } from '../engine/problems/revisions.ts';
import { problemRows } from '../engine/problems/search.ts';
import { type Progress, type ReviewOverview, reviewOverview } from '../engine/review/overview.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { type FilterOptions, withFilters } from './catalog.ts';
import { HISTORY_COLUMNS, onProblem, type ProblemOptions } from './edit.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printJson, printList, printResult } from './output.ts';
import { addAnnotatorCommands } from './review-annotators.ts';
import { addFieldCommands } from './review-fields.ts';
import { addGalleryCommands } from './review-gallery.ts';
import { addSampleCommand } from './review-sample.ts';

interface CommentOptions extends ProblemOptions {
  point?: string;
  literal?: string;
  resolve?: string;
}

type MarkOptions = ProblemOptions & { reason: string };

export function addReviewCommands(program: Command): void {
  const review = program.command('review').description('work through the queue, alone or as a team');

  withFilters(review.command('queue'))
    .description('list the unchecked problems, the most suspicious first')
    .option('--limit <n>', 'list only the first', wholeNumber(1))
    .withEngine(async (engine, dataset: string, { limit, ...options }: FilterOptions & { limit?: number }) => {
      const keys = await filteredProblems(engine, { review: ['unchecked'], ...options, dataset, order: 'queue' });
      printList(problemRows(engine.workspace, keys.slice(0, limit)), options.json, {
        id: (row) => row.id,
        split: (row) => row.split,
        review: (row) => row.review,
        suspicion: (row) => Math.round(row.suspicion),
        finding: ({ finding }) => (finding ? `${finding.severity}: ${FINDING_KINDS[finding.kind].label}` : ''),
      });
      const unaudited = describeUnaudited(reviewOverview(engine.workspace, dataset));
      if (unaudited) console.error(`${unaudited} "geoform audit" puts them in order.`);
    });

  inWorkspace(review.command('status'))
    .description('show progress by split and person, and findings by kind')
    .argument('<name>')
    .withEngine(async ({ workspace, batchPool }, dataset: string, options: WorkspaceOptions) => {
      await refreshEdited({ workspace, pool: batchPool });
      (options.json ? printJson : printOverview)(reviewOverview(workspace, dataset));
    });

  onProblem(review.command('mark'))
    .description("set a problem's review state")
    .addArgument(new Argument('<state>').choices(REVIEW_STATES))
    .option('--reason <text>', 'required for excluded', '')
    .withProblem(({ workspace, author }, { key, id }, state: ReviewState, options: MarkOptions) => {
      const marked = { state, reason: options.reason };
      markProblem(workspace, key, marked, author);
      printResult(options.json, { id, ...marked }, `Marked ${describeReview(marked)}.`);
    });

  addFieldCommands(review);

  onProblem(review.command('comment'))
    .description("add a comment, or without a text list a problem's comments")
    .argument('[text]')
    .addOption(new Option('--point <name>', 'pin it to a keypoint').conflicts('literal'))
    .option('--literal <literal>', 'pin it to a literal')
    .option('--resolve <comment>', "mark a comment as resolved, by the list's id")
    .withProblem(({ workspace, author }, { key: problem }, text: string | undefined, options: CommentOptions) => {
      const pin = pinOf(workspace, problem, options);
      if (text !== undefined || pin) {
        const comment = validated(newCommentSchema, { id: randomUUID().slice(0, 8), text, pin }, 'The comment');
        addComment(workspace, problem, comment, author);
      }
      if (options.resolve) resolveComment(workspace, problem, options.resolve, author);
      printList<Comment>(readComments(workspace, problem), options.json, {
        id: (comment) => comment.id,
        author: (comment) => comment.author,
        on: (comment) => (comment.pin ? describePin(comment.pin) : ''),
        state: (comment) => (comment.resolvedBy === null ? 'open' : 'resolved'),
        text: (comment) => comment.text,
      });
    });

  onProblem(review.command('history'))
    .description("list the changes to a problem's formalization, question and state, the newest first")
    .withProblem(({ workspace }, { key: problem }, options: ProblemOptions) =>
      printList(readHistory(workspace, problem), options.json, { part: (entry) => entry.part, ...HISTORY_COLUMNS }),
    );

  addGalleryCommands(review);
  addSampleCommand(review);
  addAnnotatorCommands(review);
}

function pinOf(workspace: Workspace, problem: number, { point, literal }: CommentOptions): Pin | null {
  const figure = readPart(workspace, problem, WORKING);
  if (point !== undefined) {
    if (!pointNames(figure).has(point)) throw new InputError(`The problem has no keypoint ${point}.`);
    return { kind: 'point', target: point };
  }
  if (literal === undefined) return null;
  const target = literalTexts(figure).find((text) => text.replace(/\s/g, '') === literal.replace(/\s/g, ''));
  if (target === undefined) throw new InputError(`The problem has no literal ${literal}.`);
  return { kind: 'literal', target };
}

function printOverview(overview: ReviewOverview): void {
  const { splits, people, audited, findings, commented, conflicts } = overview;
  const printProgress = (head: string, rows: Progress[]): void => {
    const states = REVIEW_STATES.map((state) => [state, (row: Progress) => row.states[state]]);
    printList(rows, false, {
      [head]: (row: Progress) => row.name,
      problems: (row: Progress) => row.problems,
      ...Object.fromEntries(states),
    });
    console.log();
  };
  const { verified, unverified, unproved, unchecked } = overview.standings;
  console.log(`${verified} verified, ${unverified} proved with gaps, ${unproved} open.`);
  if (unchecked > 0)
    console.log(
      `Not checked yet: ${count(unchecked, 'problem')}. "geoform problems NAME --state verified" checks them.`,
    );
  console.log();
  printProgress('split', [...splits, { ...overview, name: 'all' }]);
  if (people.length > 0) printProgress('assigned to', people);
  if (audited < overview.problems) console.log(describeUnaudited(overview));
  if (findings.length > 0) {
    printList(findings, false, {
      finding: (row) => row.kind,
      severity: (row) => row.severity,
      problems: (row) => row.problems,
      unchecked: (row) => row.unchecked,
    });
  }
  console.log(`\n${count(commented, 'problem')} with open comments; ${count(conflicts, 'conflict')} to settle.`);
}
