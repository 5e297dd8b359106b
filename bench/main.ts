import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { ROOT } from '../scripts/programs.ts';
import { printTable } from '../src/cli/output.ts';
import type { Figure } from './figure.ts';

const SECTIONS: Record<string, (dataFolder: string) => Promise<Figure[]>> = {
  import: async (data) => (await import('./import.ts')).benchImport(data),
  solver: async (data) => (await import('./solver.ts')).benchSolver(data),
  'solver-speed': async (data) => (await import('./solver-speed.ts')).benchSolverSpeed(data),
  'proof-routes': async (data) => (await import('./proof-routes.ts')).benchProofRoutes(data),
  generated: async () => (await import('./generated.ts')).benchGenerated(),
  'random-figures': async (data) => (await import('./random-figures.ts')).benchRandomFigures(data),
  'false-statements': async (data) => (await import('./false-statements.ts')).benchFalseStatements(data),
  'text-parser': async (data) => (await import('./text-parser.ts')).benchTextParser(data),
  grading: async (data) => (await import('./grading.ts')).benchGrading(data),
  models: async (data) => (await import('./models.ts')).benchModels(data),
  audit: async (data) => (await import('./audit.ts')).benchAudit(data),
  account: async (data) => (await import('./account.ts')).benchAccount(data),
  cleaning: async (data) => (await import('./cleaning.ts')).benchCleaning(data),
  variants: async (data) => (await import('./variants.ts')).benchVariants(data),
  durability: async (data) => (await import('./durability.ts')).benchDurability(data),
  'diagram-parser': async (data) => (await import('./diagram-parser.ts')).benchDiagramParser(data),
  formalgeo: async (data) => (await import('./formalgeo.ts')).benchFormalGeo(data),
  'math-v': async (data) => (await import('./math-v.ts')).benchMathV(data),
  'false-measures': async (data) => (await import('./false-measures.ts')).benchFalseMeasures(data),
  programs: async (data) => (await import('./programs.ts')).benchPrograms(data),
  'vary-scale': async (data) => (await import('./vary-scale.ts')).benchVaryScale(data),
  tables: async () => (await import('./tables.ts')).benchTables(),
  scale: async () => (await import('./scale.ts')).benchScale(),
  gallery: async () => (await import('./gallery.ts')).benchGallery(),
  window: async (data) => (await import('./window.ts')).benchWindow(data),
};
/** These make their own data. */
const SELF_CONTAINED = ['generated', 'tables', 'scale', 'gallery'];

const data = resolve(ROOT, process.env.GEOFORM_DATA ?? '../shared/data');
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);

const hasData = existsSync(join(data, 'geometry3k'));

const unknown = wanted.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new Error(`The benchmark has no section "${unknown}". It has: ${Object.keys(SECTIONS).join(', ')}.`);
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of wanted) {
  if (!hasData && !SELF_CONTAINED.includes(name)) {
    console.log(`SKIPPED: "${name}" needs the real data, and ${data} has no geometry3k folder. Set GEOFORM_DATA.`);
    continue;
  }
  const figures = (await SECTIONS[name]?.(data)) ?? [];
  console.log();
  printTable(
    [name.toUpperCase(), 'ours', 'peer', 'target', ''],
    figures.map(({ measure, ours, peer = '', target }) => [
      measure,
      ours,
      peer,
      target?.text ?? '',
      target ? (target.met ? 'met' : 'MISSED') : '',
    ]),
  );
  if (figures.some(({ target }) => target?.met === false)) process.exitCode = 1;
}
