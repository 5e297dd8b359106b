import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { overlap } from '../src/core/geometry/boxes.ts';
import { distance } from '../src/core/geometry/plane.ts';
import { mean } from '../src/core/grading/statistics.ts';
import { similarity } from '../src/core/similarity/similarity.ts';
import { asFormalization, type Reading } from '../src/core/vision/reading.ts';
import { modelFile } from '../src/engine/vision/model-files.ts';
import { readDiagram } from '../src/engine/vision/task.ts';
import { atLeast, atMost, type Figure, percentile } from './figure.ts';
import { withRelease } from './release.ts';
import { shareOf } from './share.ts';
import { calibrationFigures } from './vision/calibration.ts';
import { type Case, diagramCases, pgdpTestDiagrams, type TestDiagram } from './vision/data.ts';
import { pgps9kFigures } from './vision/pgps9k.ts';
import { endToEndWithDoubts, isRight, keypointF1, NEAR_PIXELS, undoubtedFigure } from './vision/score.ts';
import { heldOutDiagrams, unseenCases } from './vision/unseen.ts';

/** The release that speed is compared with. It read no captions, turned labels or hatching. */
const RELEASE = '7726705';

type Read<Item> = Item & { reading: Reading };

export async function benchDiagramParser(data: string): Promise<Figure[]> {
  const byContent = new Map<string, Reading>();
  const readAll = async <Item extends { image: string }>(items: readonly Item[]): Promise<Read<Item>[]> => {
    const read: Read<Item>[] = [];
    for (const item of items) {
      const bytes = readFileSync(item.image);
      const hash = createHash('sha1').update(bytes).digest('hex');

      const reading = byContent.get(hash) ?? (await readDiagram({ bytes }));

      byContent.set(hash, reading);
      read.push({ ...item, reading });
    }
    return read;
  };
  const cases = await readAll(await unseenCases(data, diagramCases(data)));
  const test = await readAll(pgdpTestDiagrams(data));
  const megabytes = (statSync(modelFile('detector')).size + statSync(modelFile('reader')).size) / 1e6;
  return [
    ...geometry3kFigures(cases),
    ...calibrationFigures(await heldOutDiagrams(cases)),
    ...testFigures(test, cases),
    ...(await pgps9kFigures(data)),
    await timeFigure([...new Set(cases.map(({ image }) => image))].filter((_, index) => index % 6 === 0)),
    atMost('Weights', megabytes, 20, ' MB'),
  ];
}

/** Each diagram is read by today's parser and then by the release's, so that both meet the same load. */
function timeFigure(images: readonly string[]): Promise<Figure> {
  return withRelease(RELEASE, async (checkout) => {
    const old: { readDiagram: typeof readDiagram } = await import(
      pathToFileURL(join(checkout, 'src/engine/vision/task.ts')).href
    );
    const times: [number[], number[]] = [[], []];
    for (const bytes of images.map((image) => readFileSync(image))) {
      for (const [index, read] of [readDiagram, old.readDiagram].entries()) {
        const started = performance.now();
        await read({ bytes });
        times[index]?.push(performance.now() - started);
      }
    }
    const [now, before] = times.map((each) => percentile(each, 0.5)) as [number, number];
    return {
      ...atMost(`Median time for a diagram, one core, of ${images.length}`, now, Math.round(before), ' ms'),
      peer: `${RELEASE}: ${before.toFixed(0)} ms`,
    };
  });
}

function geometry3kFigures(cases: readonly Read<Case>[]): Figure[] {
  // Problems that share a diagram count once.
  const diagrams = [...new Map(cases.map((each) => [JSON.stringify(each.reading.points), each])).values()].map(
    (each) => ({
      ...each,
      ...similarity(asFormalization(each.reading), each.truth, 'aligned'),
    }),
  );
  const answers = cases.map((each) => ({ split: each.split, ...endToEndWithDoubts(each.reading, each) }));
  return [
    atLeast(
      `Keypoint F1 within 5 px, ${diagrams.length} unseen Geometry3K diagrams`,
      keypointF1(diagrams.map(({ reading, truth }) => ({ found: reading.points, truth: truth.points }))),
      0.96,
    ),
    atLeast('Diagram literals, mean aligned Jaccard', mean(diagrams.map(({ jaccard }) => jaccard)), 0.85),
    {
      ...shareOf('Diagrams with every literal right', diagrams, ({ jaccard }) => jaccard === 1, 0.6),
      peer: 'Inter-GPS 27%, PGDPNet 85% on PGDP5K',
    },
    {
      ...shareOf('Image and question to the right answer', answers, isRight, 0.88),
      peer: 'Inter-GPS 43%, GeoDRL 58% on test',
    },
    undoubtedFigure(answers),
    // Release 409946a counted these as solved, and so do the peers.
    shareOf(
      '… with `intended`, for impossible textbook figures',
      answers,
      (each) => isRight(each) || each.outcome === 'intended',
    ),
    // The solver and the text parser were developed on train's questions.
    shareOf(
      "… of those in Geometry3K's val split",
      answers.filter(({ split }) => split === 'val'),
      isRight,
    ),
  ];
}

/** Only PGDP5K's test split says what is printed. */
function testFigures(test: readonly Read<TestDiagram>[], cases: readonly Read<Case>[]): Figure[] {
  const names = test.flatMap(({ name, texts }) => {
    const twin = cases.find(({ twins }) => twins.some((each) => each.name === name));
    const printed = texts.filter(({ kind }) => kind === 'point').map(({ text }) => text);
    return (
      twin?.truth.points
        .filter((point) => printed.includes(point.name))
        .map((point) => ({ point, reading: twin.reading })) ?? []
    );
  });
  const texts = test.flatMap(({ texts, reading }) => texts.map((text) => ({ ...text, reading })));
  const bare = (text: string): string => text.replace(/[\s{}_()]/g, '');
  const isRead = ({ text, box, reading }: (typeof texts)[number]): boolean =>
    reading.texts.some((ours) => overlap(ours.box, box) > 0.5 && bare(ours.text) === bare(text));
  return [
    atLeast(
      `Keypoint F1 within 5 px, ${test.length} diagrams of PGDP5K test`,
      keypointF1(
        test.map(({ reading, points }) => ({ found: reading.points.filter(({ implied }) => !implied), truth: points })),
      ),
      0.96,
    ),
    shareOf(
      'Printed names read and put on the right point',
      names,
      ({ point, reading }) =>
        reading.points.some((ours) => ours.printed?.name === point.name && distance(ours, point) <= NEAR_PIXELS),
      0.97,
    ),
    shareOf(
      'PGDP5K test: point names found and read',
      texts.filter(({ kind }) => kind === 'point'),
      isRead,
    ),
    shareOf(
      'PGDP5K test: lengths, degrees and angle numbers found and read',
      texts.filter(({ kind }) => ['len', 'degree', 'angle'].includes(kind)),
      isRead,
    ),
  ];
}
