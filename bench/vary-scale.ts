import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VARY_DEFAULTS, type VaryReport } from '../src/core/review/varying.ts';
import { type Cost, measureCommand } from './command.ts';
import { atMost, type Figure } from './figure.ts';
import { inScratch } from './workspace.ts';

const COUNT = Number(process.env.GEOFORM_COUNT ?? 50_000);
/** The large job is this many times the small one. */
const GROWTH = 5;
const LEAST_A_MINUTE = 1000;
const MOST_MB = 1000;
const MOST_SLOWING = 1.25;

type Line = Record<string, unknown> & { id: string; text: string };
type Measured = Cost & VaryReport;

/** `geoform vary` with one worker, on copies of the verified problems of Geometry3K's val. */
export function benchVaryScale(data: string): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    const workspace = join(scratch, 'workspace');
    const geoform = (...args: string[]): Promise<Cost> => measureCommand(workspace, [...args, '--json']);
    const vary = async (name: string, ...more: string[]): Promise<Measured> => {
      const cost = await geoform('vary', name, '--as', `${name}-variants`, ...more);
      return { ...cost, ...JSON.parse(cost.stdout) };
    };
    const [published, source, exported] = [join(data, 'geometry3k/val'), join(scratch, 'val'), join(scratch, 'out')];
    const ids = readdirSync(published)
      .sort()
      .slice(0, Math.ceil(COUNT / GROWTH / VARY_DEFAULTS.count));
    for (const id of ids) cpSync(join(published, id), join(source, id), { recursive: true });
    await geoform('import', source, '--name', 'source');
    const trial = await vary('source');
    await geoform('export', 'source', '--format', 'jsonl', '--out', exported);
    const left = new Set(trial.unvaried.map(({ id }) => id));
    const lines = readFileSync(join(exported, 'val.jsonl'), 'utf8').trim().split('\n');
    const originals = lines.map((line): Line => JSON.parse(line)).filter(({ id }) => !left.has(id));

    const measure = async (name: string, copies: number): Promise<Measured> => {
      // A problem's seed follows from its text, so spaces at the end give each copy variants of its own.
      const copied = Array.from({ length: copies }, (_, copy) =>
        originals.map((line) =>
          JSON.stringify({ ...line, id: `${line.id}-${copy}`, text: line.text + ' '.repeat(copy) }),
        ),
      );
      writeFileSync(join(exported, `${name}.jsonl`), copied.flat().join('\n'));
      await geoform('import', join(exported, `${name}.jsonl`), '--name', name);
      await geoform('problems', name, '--state', 'verified');
      return vary(name, '--jobs', '1', '--seed', String(copies));
    };
    const copies = Math.ceil(COUNT / trial.variants);
    return figuresOf(await measure('small', Math.ceil(copies / GROWTH)), await measure('large', copies));
  });
}

function figuresOf(small: Measured, large: Measured): Figure[] {
  const rateOf = ({ variants, busySeconds }: Measured): number => (60 * variants) / busySeconds;
  const sizeOf = ({ variants }: Measured): string => variants.toLocaleString('en-US');
  return [
    ...[small, large].map((each) => ({
      measure: `Variants a minute of processor time, making ${sizeOf(each)}`,
      ours: rateOf(each).toFixed(0),
      target: { text: `≥ ${LEAST_A_MINUTE}`, met: rateOf(each) >= LEAST_A_MINUTE },
    })),
    atMost(
      `Time for each of ${sizeOf(large)} against each of ${sizeOf(small)}`,
      rateOf(small) / rateOf(large),
      MOST_SLOWING,
      '×',
      2,
    ),
    atMost(`Peak memory, making ${sizeOf(large)}`, large.peakMb, MOST_MB, ' MB'),
  ];
}
