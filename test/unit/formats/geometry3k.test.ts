import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { WORKING } from '../../../src/core/problem/formalization.ts';
import { printPoints } from '../../../src/engine/datasets/formats/figure-fields.ts';
import { updatedTextForms } from '../../../src/engine/datasets/formats/geometry3k/text-forms.ts';
import {
  CORNERS,
  DATA,
  geometry3k,
  geometry3kProblem,
  LOGIC_FORM,
  OFFSET,
  picture,
  triangle,
  withoutCombinedForms,
} from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();
const importSet = async () => studio.import(studio.write('in', await geometry3k()));
const kinds = (id: string): string[] => studio.problem(id).flags.map(({ kind }) => kind);

describe('import', () => {
  test('reads problems in order, with their points on the image', async () => {
    expect(await importSet()).toMatchObject({ format: 'geometry3k', added: 3, unchanged: 0, reports: [] });
    expect(studio.problems().map(({ split, id }) => `${split}/${id}`)).toEqual(['train/2', 'train/10', 'val/20']);
    expect(studio.problem('2')).toMatchObject({
      answer: 'C',
      choiceValues: DATA.precise_value,
      shapes: ['Triangle'],
      image: { width: 240, height: 180 },
    });
    const { points, offset, lines, circles, literals } = studio.forms('2');
    expect({ points: printPoints(points), offset, lines: lines.length, circles }).toEqual({
      points: CORNERS,
      offset: OFFSET,
      lines: 3,
      circles: [],
    });
    expect(literals.map(({ origin }) => origin)).toEqual(['diagram', 'diagram', 'text', 'text']);
  });

  test.each([
    ['fit poorly', '<circle cx="120" cy="90" r="60"/>'],
    ['fit in two places', '<path d="M10 150h160L10 30z M60 170h160L60 50z"/>'],
    ['have no ink to fit', ''],
  ])('flags keypoints that %s', async (_, shapes) => {
    await studio.import(
      studio.write('in', { ...(await geometry3k()), 'train/2/img_diagram.png': await picture(shapes) }),
    );
    expect([kinds('2'), kinds('10')]).toEqual([['doubtful-offset'], []]);
  });

  test('reports broken records with file and cause, and imports the rest', async () => {
    const files = {
      ...(await geometry3k()),
      ...(await geometry3kProblem('val', 21)),
      'train/2/data.json': '{"problem_text": "Find',
      'train/10/logic_form.json': { ...LOGIC_FORM, point_positions: { A: ['left', 3] } },
      'val/21/img_diagram.png': (await triangle()).subarray(0, 200),
    };
    const { added, reports } = await studio.import(studio.write('in', files));
    expect(added).toBe(2);
    expect(reports).toMatchObject([
      { severity: 'error', file: 'train/2', id: '2', message: expect.stringMatching(/^data.json: Not valid JSON/) },
      {
        severity: 'error',
        file: 'train/10',
        message: expect.stringMatching(/logic_form.json.*point_positions.A.*"left"/),
      },
      { severity: 'warning', id: '21', kind: 'missing-image', message: expect.stringContaining('damaged') },
    ]);
    expect(studio.problem('21').image).toBeNull();
  });

  test('keeps both problems that share a diagram across splits, and reports the leak', async () => {
    const recoded = await sharp(await triangle(2))
      .flatten({ background: 'white' })
      .png({ compressionLevel: 0 })
      .toBuffer();
    const same = await sharp(recoded).ensureAlpha().png().toBuffer();
    const files = { ...(await geometry3k()), 'train/2/img_diagram.png': recoded, 'val/20/img_diagram.png': same };
    const { added, reports } = await studio.import(studio.write('in', files));
    expect(added).toBe(3);
    expect(reports).toMatchObject([{ kind: 'shared-image', message: expect.stringContaining('train/2, val/20') }]);
    expect([kinds('2'), kinds('10'), kinds('20')]).toEqual([['shared-image'], [], ['shared-image']]);
  });

  test('a second import adds only what is new, and keeps edits and changed problems', async () => {
    await importSet();
    studio.retype('2', '4', '44');
    studio.write('in', { ...(await geometry3kProblem('test', 30)), 'val/20/data.json': { ...DATA, answer: 'A' } });
    const report = await studio.import(studio.path('in'));
    expect(report).toMatchObject({ added: 1, unchanged: 2, reports: [{ id: '20', kind: 'changed-source' }] });
    expect(studio.problem('20').answer).toBe('C');
    expect(studio.forms('2', WORKING).literals[0]?.text).toContain('44');
  });

  test('a second import brings an image that had been missing', async () => {
    const { 'val/20/img_diagram.png': _, ...withoutImage } = await geometry3k();
    await studio.import(studio.write('in', withoutImage));
    expect(kinds('20')).toEqual(['missing-image']);
    expect(await importSet()).toMatchObject({ added: 0, unchanged: 3 });
    expect([kinds('20'), studio.forms('20').offset]).toEqual([[], OFFSET]);
  });

  test('a cancelled import leaves no rows and no images', async () => {
    const stop = new AbortController();
    const context = studio.context({ signal: stop.signal, progress: (done) => done === 3 && stop.abort() });
    await expect(studio.import(studio.write('in', await geometry3k()), {}, context)).rejects.toThrow(/abort/);
    expect(Object.keys(studio.tree('workspace')).filter((path) => !path.includes('sqlite'))).toEqual([]);
    expect(studio.workspace.all('SELECT 1 FROM datasets UNION SELECT 1 FROM problems')).toEqual([]);
  });

  test('a failure while storing leaves no rows', async () => {
    studio.workspace.db.exec(
      "CREATE TRIGGER full BEFORE INSERT ON problems WHEN new.id = '20' BEGIN SELECT raise(ABORT, 'disk full'); END",
    );
    await expect(importSet()).rejects.toThrow('disk full');
    expect(studio.workspace.all('SELECT 1 FROM datasets UNION SELECT 1 FROM problems')).toEqual([]);
  });
});

describe('export', () => {
  const dragAll = (): void =>
    studio.edit('2', ({ points, offset }) => ({
      points: points.map((point) => ({ ...point, x: point.x + 0.1, y: point.y - 7.3 })),
      offset: [offset[0] + 0.1, offset[1] - 7.3],
    }));

  test('is the source, byte for byte, also after an undone edit or a drag of all points', async () => {
    await importSet();
    studio.retype('10', '4', '44');
    studio.retype('10', '44', '4');
    expect(await studio.export('geometry3k')).toMatchObject({ problems: 3, edited: 0 });
    expect(withoutCombinedForms(studio.tree('out'))).toEqual(studio.tree('in'));
    dragAll();
    await studio.export('geometry3k');
    expect(withoutCombinedForms(studio.tree('out'))).toEqual(studio.tree('in'));
  });

  test('puts each edit in its own field and leaves the others', async () => {
    await importSet();
    studio.retype('2', 'Find(x)', 'Find(y)');
    studio.retype('10', '4', '44');
    expect(await studio.export('geometry3k')).toMatchObject({ edited: 2 });
    expect(studio.json('out/train/2/logic_form.json')).toEqual({
      ...LOGIC_FORM,
      text_logic_form: ['Right(Triangle($))', 'Find(y)'],
      dissolved_text_logic_form: ['Right(Triangle(A,B,C))', 'Find(y)'],
    });
    expect(studio.json('out/train/10/logic_form.json')).toEqual({
      ...LOGIC_FORM,
      diagram_logic_form: ['Equals(LengthOf(Line(A, B)), 44)', 'Equals(LengthOf(Line(B, C)), x)'],
    });
    expect(studio.read('out/train/10/logic_form.json').toString()).toContain('162.0');
    expect(studio.read('out/train/10/img_diagram_point.png')).toEqual(studio.read('in/train/10/img_diagram_point.png'));
  });

  test('writes a moved point in the source frame, and draws it on the labelled diagram', async () => {
    await importSet();
    studio.edit('2', ({ points }) => ({ points: points.with(0, { name: 'A', x: 90.3, y: 110 }) }));
    await studio.export('geometry3k');
    expect(studio.json('out/train/2/logic_form.json').point_positions).toEqual({
      ...LOGIC_FORM.point_positions,
      A: [52.3, 83],
    });
    const dot = sharp(studio.read('out/train/2/img_diagram_point.png')).extract({
      left: 90,
      top: 110,
      width: 1,
      height: 1,
    });
    expect([...(await dot.raw().toBuffer())]).toEqual([255, 0, 0]);
  });

  test('in true pixels reads back with no offset, even where the fit would find one', async () => {
    await importSet();
    dragAll();
    await studio.export('geometry3k', { coordinates: 'image' });
    expect(studio.json('out/val/20/logic_form.json').point_positions).toEqual(CORNERS);
    await studio.import(studio.path('out'), { name: 'again' });
    expect(studio.forms('2', WORKING, 'again')).toMatchObject({
      offset: [0, 0],
      points: [{ x: 40.1, y: 142.7 }, {}, {}],
    });
  });

  test.each([
    [
      ['Tangent(Line($),Circle($))', 'Find(x)'],
      ['Find(x)'],
      ['Circle(O)', 'Find(x)'],
      ['Tangent(Line($),Circle($))', 'Circle(O)', 'Find(x)'],
    ],
    [
      ['Square($)', 'Find(x)'],
      ['Square(A,B,C,D)', 'Find(x)'],
      ['Square(A,B,C,E)', 'Find(x)'],
      ['Square($)', 'Find(x)'],
    ],
    [
      ['Square($)', 'Find(x)'],
      ['Square(A,B,C,D)', 'Find(x)'],
      ['Kite(A,B,C,D)', 'Find(x)'],
      ['Kite(A,B,C,D)', 'Find(x)'],
    ],
    [['Find(AreaOf(Shape($)))'], ['Find(AreaOf(Circle(O)))'], ['Find(x)'], ['Find(x)']],
  ])('text forms %j follow an edit from %j to %j', (forms, before, after, expected) => {
    expect(updatedTextForms(forms, before, after)).toEqual(expected);
  });
});
