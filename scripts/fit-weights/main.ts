// Fits the diagram parser's weights, and writes them to src/core/vision/weights.json.
// Usage: npm run fit-weights -- DATA CACHE

import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Judge, judgeBy } from '../../bench/vision/annotation.ts';
import { traceFigure } from '../../src/core/vision/figure/trace.ts';
import type { TracedFigure } from '../../src/core/vision/figure/traced.ts';
import { interpret } from '../../src/core/vision/interpret.ts';
import type { Observation } from '../../src/core/vision/observe.ts';
import { NotADiagram } from '../../src/core/vision/paper.ts';
import type { Reading } from '../../src/core/vision/reading.ts';
import WEIGHTS from '../../src/core/vision/weights.json' with { type: 'json' };
import { judgeByConditions } from './conditions.ts';
import { type Diagram, diagramsToFitOn, observer } from './diagrams.ts';
import { namingExamples, placeExamples, riskExamples } from './examples.ts';
import { correctedByProof } from './proofs.ts';
import { type Example, fitWeights } from './regression.ts';

const FILE = new URL('../../src/core/vision/weights.json', import.meta.url);
/** About this share of the annotations puts a label on the wrong part. They would otherwise flatten every weight. */
const SLIPS = 0.02;

interface Judged {
  diagram: Diagram;
  seen: Observation;
  traced: TracedFigure;
  reading: Reading;
  judge: Judge;
}

const [data, cache] = process.argv.slice(2).map((path) => resolve(path));
if (!data || !cache) throw new Error('Usage: npm run fit-weights -- DATA CACHE');
const diagrams = await diagramsToFitOn(data, cache);
const observed = observer(cache);

/** Reads every diagram with the weights as they are now. */
async function readAll(use: (judged: Judged) => void): Promise<void> {
  for (const diagram of diagrams) {
    try {
      const seen = await observed(diagram.image);
      const traced = traceFigure(seen);
      const reading = interpret(seen, traced);
      const judge =
        'annotations' in diagram
          ? judgeBy(diagram.annotations, reading)
          : judgeByConditions(diagram.conditions, reading);
      if (judge) use({ diagram, seen, traced, reading, judge });
    } catch (error) {
      if (!(error instanceof NotADiagram)) throw error;
    }
  }
}

// Starting from the priors makes the result the same, whatever was fitted before.
for (const weight of Object.values(WEIGHTS).flatMap(Object.values)) weight.fitted = weight.prior;
const choices: Example[] = [];
const ofPoints: Example[] = [];
const verdicts: Example[] = [];
await readAll(({ diagram, seen, traced, reading, judge }) => {
  const corrected = 'key' in diagram ? correctedByProof(judge, reading, diagram.question, diagram.key) : judge;
  choices.push(...placeExamples(traced, seen, corrected));
  if ('conditions' in diagram) choices.push(...namingExamples(reading, diagram.question, judge));
  ofPoints.push(...riskExamples(reading, judge, ['points']));
});
fitWeights(choices, SLIPS);
fitWeights(ofPoints);
// The other confidences rest on the costs and on the points' confidences, so they come second.
await readAll(({ reading, judge }) => verdicts.push(...riskExamples(reading, judge, ['names', 'literals'])));
fitWeights(verdicts);

const json = JSON.stringify(WEIGHTS, (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value), 2);
writeFileSync(FILE, `${json.replace(/\s+("prior".*)\s+("fitted".*)\s+/g, ' $1 $2 ')}\n`);
console.log(
  `Fitted on ${choices.length} choices and ${ofPoints.length + verdicts.length} verdicts in ${diagrams.length} diagrams.`,
);
