import { PARSER, referencesOf } from '../../../core/cleaning/references.ts';
import { ConflictError, InputError } from '../../../core/common/errors.ts';
import { isSameJson } from '../../../core/common/lists.ts';
import { decimal } from '../../../core/common/numbers.ts';
import { choiceWith, hasKey } from '../../../core/grading/value.ts';
import { preformalize } from '../../../core/parsers/text/preformalize.ts';
import { choiceLetter } from '../../../core/problem/fields.ts';
import { type Formalization, literalTexts, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { describeReadings, type ProposedKey } from '../../../core/review/labelling.ts';
import { solverInput } from '../../../core/solver/input.ts';
import { NOTHING_READ } from '../../../core/vision/reading.ts';
import type { WorkContext } from '../../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../../jobs/pool.ts';
import { findJob } from '../../jobs/records.ts';
import { solveInPool } from '../../jobs/solve-in-pool.ts';
import { originsOf, predictionsOf } from '../../problems/formalizations.ts';
import { readPart } from '../../problems/parts.ts';
import { readProblem } from '../../problems/problems.ts';
import { editFields } from '../../problems/revisions.ts';
import type { FormalizeConfig } from '../../runs/formalizing/plan.ts';
import type { Workspace } from '../../store/workspace.ts';
import { readingOf } from '../../vision/readings.ts';

/** Two proofs of one value differ only by the rounding of floats. */
const TOLERANCE = 1e-6;

interface Witness {
  /** Absent for one that has seen another's literals. It can speak against a value, but not for it. */
  name?: string;
  figure: Formalization;
}

/** For a problem without a key: the value that two independent readings prove, unless any reading proves another. */
export async function proposeKey(context: WorkContext, key: number): Promise<ProposedKey | undefined> {
  const problem = readProblem(context.workspace, key);
  if (hasKey(problem)) return undefined;
  const witnesses = await witnessesOf(context, key);
  if (namesOf(witnesses).length < 2) return undefined;
  const proofs = [];
  for (const witness of witnesses) {
    const { status, value, exact } = await solveInPool(context.pool, solverInput(witness.figure), {}, context.signal);
    if (status === 'solved' && value !== null) proofs.push({ ...witness, value, exact });
  }
  const [first] = proofs;
  const readings = namesOf(proofs);
  if (!first || readings.length < 2) return undefined;
  const { value, exact } = first;
  if (proofs.some((other) => Math.abs(other.value - value) > TOLERANCE * Math.abs(value))) return undefined;
  const choice = choiceWith(value, problem);
  if (choice < 0 && problem.choices.length > 0) return undefined;
  const [answer, written] = [choice < 0 ? null : choiceLetter(choice), exact ?? decimal(value)];
  const shown = answer ? `${answer} (${written})` : written;
  return { key, id: problem.id, split: problem.split, value, answer, shown, readings };
}

function namesOf(witnesses: Witness[]): string[] {
  return [...new Set(witnesses.flatMap(({ name }) => name ?? []))];
}

async function witnessesOf(context: WorkContext, key: number): Promise<Witness[]> {
  const { workspace, pool, signal } = context;
  const { text, image } = readProblem(workspace, key);
  const reading = image ? await readingOf(context, image.hash) : NOTHING_READ;
  const diagram = await pool.run('diagramFor', { reading, question: text }, { signal, timeoutMs: TASK_TIMEOUT_MS });
  const [parsed, source] = [preformalize(text, diagram), readPart(workspace, key, SOURCE)];
  // A source may be the parsers' own draft, exported and imported again.
  const others = [{ name: SOURCE, content: source }];
  const isCopy =
    isSameJson(literalTexts(source).sort(), literalTexts(parsed).sort()) ||
    referencesOf({ text, reading, formalization: source, others }).some(
      ({ name, family }) => name === SOURCE && family === PARSER,
    );
  return [
    { name: "the parsers' reading", figure: parsed },
    { name: isCopy || source.literals.length === 0 ? undefined : "the source's labels", figure: source },
    ...predictionsOf(workspace, key).map(({ name, content }) => ({
      name: loneReader(workspace, key, name),
      figure: content,
    })),
    { figure: readPart(workspace, key, WORKING) },
  ];
}

/** Names the reading if a model wrote it without a draft. One model's readings count once. */
function loneReader(workspace: Workspace, key: number, forms: string): string | undefined {
  const [stored] = originsOf(workspace, [key], forms);
  const run = stored?.origin === 'run' ? findJob(workspace, Number(stored.originName)) : undefined;
  const { formalizer, without } = (run?.config ?? {}) as Partial<FormalizeConfig>;
  return formalizer && without?.includes('preformalization')
    ? `the reading of the model ${formalizer.model}`
    : undefined;
}

/** `value` is the one that the person was shown. The key is not set if the readings no longer agree on it. */
export async function acceptKey(context: WorkContext, key: number, value: number, author: string): Promise<void> {
  const { workspace } = context;
  const before = readProblem(workspace, key);
  const labels = readPart(workspace, key, WORKING);
  const proposed = await proposeKey(context, key);
  if (proposed?.value !== value) throw new InputError(`That key is no longer proposed for ${before.id}. Label again.`);
  workspace.transaction(() => {
    if (!isSameJson([readProblem(workspace, key), readPart(workspace, key, WORKING)], [before, labels]))
      throw new ConflictError(`Problem ${before.id} was changed elsewhere.`);
    const fields = proposed.answer === null ? { value } : { answer: proposed.answer };
    editFields(workspace, key, fields, author, { machine: 'cleaning', reason: describeReadings(proposed) });
  });
}
