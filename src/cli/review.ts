import { randomUUID } from 'node:crypto';
import { Argument, type Command, Option } from 'commander';
import { FINDING_KINDS } from '../core/audit/kinds.ts';
import { pointNames } from '../core/editing/figure-edits.ts';
import { describeChange } from '../core/editing/timeline.ts';
import { InputError } from '../core/errors.ts';
import { literalTexts } from '../core/model/formalization.ts';
import { type Comment, describePin, type Pin } from '../core/review/comments.ts';
import { describeReview, REVIEW_STATES, type ReviewState } from '../core/review/states.ts';
import { count } from '../core/text/numbers.ts';
import { openProblem } from '../engine/annotation/open-problem.ts';
import { refreshEdited } from '../engine/audit/refresh.ts';
import { filteredProblems } from '../engine/catalog/filtered.ts';
import { problemRows } from '../engine/catalog/search.ts';
import { addComment, readComments, resolveComment } from '../engine/review/comments.ts';
import { readPartHistory, SHARED_PARTS } from '../engine/review/history.ts';
import { type Progress, type ReviewOverview, reviewOverview } from '../engine/review/overview.ts';
import { newCommentSchema } from '../engine/review/schemas.ts';
import { saveReview } from '../engine/review/states.ts';
import { validated } from '../engine/validation.ts';
import type { Workspace } from '../engine/workspace/workspace.ts';
import { type FilterOptions, withFilters } from './catalog.ts';
import { onProblem, type ProblemOptions, withProblem } from './edit.ts';
import { withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printJson, printList } from './output.ts';
import { addAnnotatorCommands } from './review-annotators.ts';
import { addFieldCommands } from './review-fields.ts';

interface CommentOptions extends ProblemOptions {
  point?: string;
  literal?: string;
  resolve?: string;
}

export function addReviewCommands(program: Command): void {
  const review = program.command('review').description('work through the queue, alone or as a team');

  withFilters(review.command('queue'))
    .description('list the unchecked problems, the most suspicious first')
    .option('--limit <n>', 'list only the first', wholeNumber(1))
    .action((dataset: string, { limit, ...options }: FilterOptions & { limit?: number }) =>
      withEngine(options, async (engine) => {
        const keys = await filteredProblems(engine, { review: ['unchecked'], ...options, dataset, order: 'queue' });
        printList(problemRows(engine.workspace, keys.slice(0, limit)), options.json, {
          id: (row) => row.id,
          split: (row) => row.split,
          review: (row) => row.review,
          suspicion: (row) => Math.round(row.suspicion),
          finding: ({ finding }) => (finding ? `${finding.severity}: ${FINDING_KINDS[finding.kind].label}` : ''),
        });
        const { audited, problems } = reviewOverview(engine.workspace, dataset);
        if (audited < problems)
          console.error(
            `Not audited yet: ${count(problems - audited, 'problem')}. "geoform audit" puts them in order.`,
          );
      }),
    );

  inWorkspace(review.command('status'))
    .description('show progress by split and person, and findings by kind')
    .argument('<name>')
    .action((dataset: string, options: WorkspaceOptions) =>
      withEngine(options, async ({ workspace, batchPool }) => {
        await refreshEdited({ workspace, pool: batchPool });
        (options.json ? printJson : printOverview)(reviewOverview(workspace, dataset));
      }),
    );

  onProblem(review.command('mark'))
    .description("set a problem's review state")
    .addArgument(new Argument('<state>').choices(REVIEW_STATES))
    .option('--reason <text>', 'required for excluded', '')
    .action((name: string, id: string, state: ReviewState, options: ProblemOptions & { reason: string }) =>
      withProblem(name, id, options, ({ workspace, author }, problem) => {
        const marked = { state, reason: options.reason };
        saveReview(workspace, problem, marked, { author });
        if (options.json) printJson({ id, ...marked });
        else console.log(`Marked ${describeReview(marked)}.`);
      }),
    );

  addFieldCommands(review);

  onProblem(review.command('comment'))
    .description("add a comment, or without a text list a problem's comments")
    .argument('[text]')
    .addOption(new Option('--point <name>', 'pin it to a keypoint').conflicts('literal'))
    .option('--literal <literal>', 'pin it to a literal')
    .option('--resolve <comment>', "mark a comment as resolved, by the list's id")
    .action((name: string, id: string, text: string | undefined, options: CommentOptions) =>
      withProblem(name, id, options, ({ workspace, author }, problem) => {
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
      }),
    );

  onProblem(review.command('history'))
    .description("list the changes to a problem's formalization, question and state, the newest first")
    .action((name: string, id: string, options: ProblemOptions) =>
      withProblem(name, id, options, ({ workspace }, problem) =>
        printList(readPartHistory(workspace, problem, SHARED_PARTS), options.json, {
          part: (entry) => entry.part,
          revision: (entry) => entry.revision,
          time: (entry) => entry.createdAt,
          author: (entry) => entry.author,
          change: describeChange,
        }),
      ),
    );

  addAnnotatorCommands(review);
}

function pinOf(workspace: Workspace, problem: number, { point, literal }: CommentOptions): Pin | null {
  const figure = openProblem(workspace, problem).timeline.present;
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
  printProgress('split', [...splits, { ...overview, name: 'all' }]);
  if (people.length > 0) printProgress('assigned to', people);
  if (audited < overview.problems) console.log(`Not audited yet: ${count(overview.problems - audited, 'problem')}.`);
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
