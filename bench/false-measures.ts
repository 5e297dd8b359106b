import { drawSample, seededRandom } from '../src/core/common/random.ts';
import { outcomeOf } from '../src/core/grading/outcome.ts';
import { asPlainText } from '../src/core/narration/prose.ts';
import { tell } from '../src/core/narration/tell.ts';
import { SOURCE } from '../src/core/problem/formalization.ts';
import { firstFalseMeasure } from '../src/core/runs/diagnosis/false-measure.ts';
import { solverInput } from '../src/core/solver/input.ts';
import { solve } from '../src/core/solver/solve.ts';
import type { ProofStep } from '../src/core/solver/verdict.ts';
import { requireDataset } from '../src/engine/problems/datasets.ts';
import { readPart } from '../src/engine/problems/parts.ts';
import { problemKeys, readProblem } from '../src/engine/problems/problems.ts';
import { Workspace } from '../src/engine/store/workspace.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { DATASET, withGeometry3k } from './workspace.ts';

const REPLIES = 100;
const FACTORS = [0.5, 0.8, 0.9, 1.1, 1.25, 2];
/** A step that ends in a plain number. */
const MEASURE = /(?<=[=≈] |\\approx )\d+(?:\.\d+)?(?=°?$|\^\\circ$)/;

/** Two ways to write a proof out: as sentences in Unicode, and as numbered steps in Markdown and LaTeX. */
const STYLES: ((proof: ProofStep[]) => string[])[] = [
  (proof) => tell({ proof }).steps.map(({ sentences }) => asPlainText(sentences)),
  (proof) =>
    proof.map(({ number, theorem, conclusion }) => `**Step ${number}** (${theorem}):\n\\[ ${conclusion.latex} \\]`),
];

/** Replies are made from the proofs of a split. In every other one, one step's number is changed. */
export function benchFalseMeasures(data: string, split = 'val'): Promise<Figure[]> {
  return withGeometry3k(data, async (folder) => {
    const workspace = new Workspace(folder);
    const random = seededRandom(18);
    const keys = problemKeys(workspace, requireDataset(workspace, DATASET), split);
    const results: { isPlanted: boolean; isRight: boolean }[] = [];
    for (const key of drawSample(keys, keys.length, random)) {
      const input = solverInput(readPart(workspace, key, SOURCE));
      const verdict = solve(input);
      const measures = verdict.proof.filter(
        ({ conclusion }) =>
          MEASURE.test(conclusion.text) && MEASURE.test(conclusion.latex) && !/ 0°?$/.test(conclusion.text),
      );
      if (outcomeOf(verdict, readProblem(workspace, key)) !== 'right' || measures.length === 0) continue;
      const planted = results.length % 2 === 0 ? drawSample(measures, 1, random)[0] : undefined;
      const [factor = 2] = drawSample(FACTORS, 1, random);
      const falsified = (text: string): string =>
        text.replace(MEASURE, (number) => String(Number((factor * Number(number)).toPrecision(3))));
      const proof = verdict.proof.map((step) =>
        step === planted
          ? { ...step, conclusion: { text: falsified(step.conclusion.text), latex: falsified(step.conclusion.latex) } }
          : step,
      );
      const lines = STYLES[(results.length >> 1) % STYLES.length]?.(proof) ?? [];
      const found = firstFalseMeasure(lines.join('\n'), input);
      const markedStep =
        found && lines.findIndex((_, index) => lines.slice(0, index + 1).join('\n').length > found.from) + 1;
      results.push({ isPlanted: planted !== undefined, isRight: markedStep === planted?.number });
      if (results.length === REPLIES) break;
    }
    workspace.close();
    const clean = results.filter(({ isPlanted }) => !isPlanted);
    return [
      shareOf(
        'Replies whose planted false measure is the one marked',
        results.filter(({ isPlanted }) => isPlanted),
        ({ isRight }) => isRight,
        0.9,
      ),
      atMost(
        `Of ${clean.length} true replies, marked`,
        (100 * clean.filter(({ isRight }) => !isRight).length) / clean.length,
        2,
        '%',
      ),
    ];
  });
}
