import { readFileSync } from 'node:fs';
import { outcomeOf } from '../src/core/grading/outcome.ts';
import { judgeValue } from '../src/core/grading/value.ts';
import { unreadParts } from '../src/core/parsers/text/parse-text.ts';
import { unplacedNames } from '../src/core/problem/formalization.ts';
import type { Problem } from '../src/core/problem/problem.ts';
import { solverInput } from '../src/core/solver/input.ts';
import { solve } from '../src/core/solver/solve.ts';
import { withDetected } from '../src/core/vision/fill.ts';
import type { Reading } from '../src/core/vision/reading.ts';
import { readDiagram } from '../src/engine/vision/task.ts';
import { atMost, type Figure } from './figure.ts';
import { formalGeoCases, partsOfFormalGeo } from './formalgeo/cases.ts';
import { geoqaCases } from './geoqa.ts';
import { shareOf } from './share.ts';
import { type Answer, endToEndWithDoubts, isRight, isWrong, undoubtedFigure } from './vision/score.ts';

/** Beyond American school books: FormalGeo7K from its own labels, and it and GeoQA from image and question. */
export async function benchFormalGeo(data: string): Promise<Figure[]> {
  const cases = formalGeoCases(data);
  const started = performance.now();
  const labelled = cases.map((each) => {
    const verdict = solve(solverInput(each.formalization));
    const isIntended = verdict.intended !== null && judgeValue(verdict.intended, each) === true;
    // A statement to prove has no key.
    const outcome =
      each.value === null && verdict.status === 'solved' && verdict.value === null ? 'right' : outcomeOf(verdict, each);
    return { ...each, outcome, isIntended };
  });
  const seconds = (performance.now() - started) / 1000;
  const { fifth } = await partsOfFormalGeo(data, cases);
  const isSetAside = new Set(fifth.map(({ id }) => id));

  const read = await fromImages(fifth);
  const geoqa = await fromImages(await geoqaCases(data));
  const wrong = shareOf('… wrong', geoqa, isWrong);
  const placed = read.map(({ formalization, reading }) =>
    withDetected({ figure: formalization, reading, question: '' }),
  );
  return [
    { ...shareOf("FormalGeo7K's own labels: proved right", labelled, isRight, 0.95), peer: 'FGPS 39.7%, on all 6,981' },
    shareOf('… with `intended`', labelled, (each) => isRight(each) || each.isIntended),
    shareOf('… wrong', labelled, isWrong),
    shareOf(
      '… proved right, of the fifth set aside',
      labelled.filter(({ id }) => isSetAside.has(id)),
      isRight,
    ),
    ...[
      [1, 2],
      [3, 4],
      [5, 6],
      [7, 10],
      [11, 99],
    ].map(([from = 0, to = 0]) =>
      shareOf(
        `… proved right, at levels ${from} to ${to}`,
        labelled.filter(({ level = 0 }) => level >= from && level <= to),
        isRight,
      ),
    ),
    atMost('… time for all, one core', seconds, 120, ' s'),
    shareOf('The fifth set aside, image and English text', read, isRight, 0.8),
    shareOf('… wrong', read, isWrong),
    undoubtedFigure(read),
    shareOf(
      '… of those whose text is read whole',
      read.filter(({ text }) => unreadParts(text).length === 0),
      isRight,
    ),
    shareOf('… Detect places every named point', placed, (figure) => unplacedNames(figure).length === 0),
    { ...shareOf('GeoQA, image and question', geoqa, isRight, 0.65), peer: 'InternVL3.5-8B with structure: 64.0%' },
    { ...wrong, target: { text: '≤ 3%', met: geoqa.filter(isWrong).length <= 0.03 * geoqa.length } },
    undoubtedFigure(geoqa),
    shareOf('… the first 100, for development', geoqa.slice(0, 100), isRight),
    shareOf('… the second 100, held out', geoqa.slice(100), isRight),
  ];
}

async function fromImages<Case extends Problem & { image: string }>(
  cases: readonly Case[],
): Promise<(Case & Answer & { reading: Reading })[]> {
  const results = [];
  for (const each of cases) {
    const reading = await readDiagram({ bytes: readFileSync(each.image) });
    results.push({ ...each, reading, ...endToEndWithDoubts(reading, each) });
  }
  return results;
}
