import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import { geoform } from '../support/cli.ts';
import { DATA, HAS_DATA, NO_DATA } from '../support/data.ts';
import { figureOf } from '../support/figures.ts';
import { BOTH_HOSTS, ELECTRON_ONLY, expect, test } from './studio.ts';

const readForms = (root, id) => JSON.parse(readFileSync(join(root, 'val', id, 'logic_form.json'), 'utf8'));

/** The sample in Geometry3K's layout, with its keypoints off the images as they are in the real download. */
function sampleDownload(folder) {
  const [scratch, download] = [join(folder, 'scratch'), join(folder, 'download')];
  geoform('import', '--sample', '-w', scratch);
  geoform('export', 'sample', '--format', 'geometry3k', '--split', 'val', '--out', download, '-w', scratch);
  for (const id of readdirSync(join(download, 'val'))) {
    const forms = readForms(download, id);
    for (const [name, [x, y]] of Object.entries(forms.point_positions)) forms.point_positions[name] = [x - 31, y - 44];
    writeFileSync(join(download, 'val', id, 'logic_form.json'), JSON.stringify(forms));
  }
  return download;
}

/** The first triangle whose answer is proved, and changes with one of its labelled angles. */
function suitableProblem(download) {
  for (const id of readdirSync(join(download, 'val')).sort()) {
    const forms = readForms(download, id);
    const literals = [...forms.diagram_logic_form, ...forms.dissolved_text_logic_form];
    const [literal, point, degrees] =
      forms.diagram_logic_form
        .map((text) => /^Equals\(MeasureOf\(Angle\(\w, (\w), \w\)\), (\d+)\)$/.exec(text))
        .find(Boolean) ?? [];
    if (!literal || Object.keys(forms.point_positions).length !== 3) continue;
    const valueWith = (angle) =>
      solve(
        solverInput(
          figureOf(
            literals.map((text) => (text === literal ? text.replace(degrees, angle) : text)),
            forms.point_positions,
            forms.line_instances,
          ),
        ),
      ).value;
    const { answer, precise_value: values } = JSON.parse(readFileSync(join(download, 'val', id, 'data.json'), 'utf8'));
    const isKey = (value) => Math.abs(value / values['ABCD'.indexOf(answer)] - 1) < 0.005;
    const changed = valueWith(degrees - 9);
    if (isKey(valueWith(degrees)) && changed !== null && !isKey(changed)) return { id, literal, point, degrees };
  }
}

async function walkTheStory(studio, download, { id, literal, point, degrees }, corrected) {
  const page = await studio.start();
  await page.getByRole('button', { name: 'Import a data set' }).click();
  await page.getByLabel('Folder, zip or file').fill(download);
  await expect(page.getByText('Detected: Geometry3K')).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await page.getByRole('button', { name: 'Done' }).click({ timeout: 90_000 });

  await page.getByLabel('Split', { exact: true }).selectOption('val');
  await studio.open(id);
  await expect(studio.similarity).toContainText('Jaccard 1.00');
  const firstVerdict = await studio.verdict.textContent();

  const before = await studio.position(point);
  await studio.drag(before, { x: before.x + 20, y: before.y - 12 });
  await studio.retype(literal, degrees, corrected);
  await expect(studio.similarity).toContainText('Jaccard 0.');
  await expect(studio.verdict).not.toHaveText(firstVerdict);
  await expect(studio.verdict).toHaveAttribute('aria-busy', 'false');
  const lastVerdict = await studio.verdict.textContent();

  const out = join(studio.folder, 'cleaned');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByLabel('Destination folder').fill(out);
  await page.getByRole('dialog').getByRole('button', { name: 'Export' }).click();
  await expect(page.getByText('1 of them edited')).toBeVisible({ timeout: 60_000 });

  expect(readdirSync(join(out, 'val')).sort()).toEqual(readdirSync(join(download, 'val')).sort());
  const [source, exported] = [readForms(download, id), readForms(out, id)];
  expect(exported.diagram_logic_form).toEqual(
    source.diagram_logic_form.map((text) => (text === literal ? text.replace(degrees, corrected) : text)),
  );
  const [x, y] = source.point_positions[point];
  expect(exported.point_positions).toEqual({
    ...source.point_positions,
    [point]: [expect.closeTo(x + 20, -0.5), expect.closeTo(y - 12, -0.5)],
  });
  return [firstVerdict, lastVerdict];
}

test(
  'import a Geometry3K download, fix a keypoint and a literal, and export the split',
  BOTH_HOSTS,
  async ({ studio }) => {
    const planted = { id: 'angle-sum', literal: 'Equals(MeasureOf(Angle(A, B, C)), 84)', point: 'B', degrees: '84' };
    const verdicts = await walkTheStory(studio, sampleDownload(studio.folder), planted, '48');
    expect(verdicts).toEqual([
      expect.stringMatching(/differs from the key.*34/),
      expect.stringMatching(/matches the key.*70/),
    ]);
  },
);

test('the same on the real Geometry3K', ELECTRON_ONLY, async ({ studio }) => {
  test.skip(!HAS_DATA, NO_DATA);
  test.slow();
  const download = join(DATA, 'geometry3k');
  const problem = suitableProblem(download);
  const verdicts = await walkTheStory(studio, download, problem, String(Number(problem.degrees) - 9));
  expect(verdicts).toEqual([
    expect.stringContaining('matches the key'),
    expect.stringContaining('differs from the key'),
  ]);
});
