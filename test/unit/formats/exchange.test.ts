import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { judgeValue } from '../../../src/core/grading/value.ts';
import { SOURCE, WORKING } from '../../../src/core/problem/formalization.ts';
import { type ExchangeLine, readExchangeLines } from '../../../src/engine/datasets/formats/exchange/lines.ts';
import { EXPORT_FORMATS } from '../../../src/engine/datasets/formats/export-formats.ts';
import { displayImage, isUprightPng } from '../../../src/engine/images/display.ts';
import { jsonl, picture, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

const RECORD = {
  id: 'p1',
  split: 'val',
  text: 'Trouvez x, à 1° près.',
  image: 'pictures/p1.png',
  choices: ['3', '5\\sqrt{2}'],
  answer: 'A',
  value: 3,
  points: { A: [40, 150], B: [200.5, 150] },
  lines: [['A', 'B']],
  circles: ['A'],
  radii: { A: [20, 35.5] },
  arcs: [['A', 'B', 'C']],
  literals: ['Equals(LengthOf(Line(A,B)),x)', 'Triangle(A,B,C)', 'Find(x)'],
  text_literals: ['Triangle(A,B,C)', 'Find(x)'],
};

async function readLines(content: string | Buffer): Promise<ExchangeLine[]> {
  studio.write('.', { 'lines.jsonl': content });
  const lines: ExchangeLine[] = [];
  for await (const line of readExchangeLines(studio.path('lines.jsonl'))) lines.push(line);
  return lines;
}

describe('reading lines', () => {
  const clean = jsonl(RECORD, { id: '2' });

  test.each<[string, string | Buffer]>([
    ['a byte-order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    [
      'numbers as strings',
      jsonl({ ...RECORD, value: ' 3', points: { A: ['40', '150'], B: ['200.5', 150] } }, { id: 2 }),
    ],
    ['a lower-case letter', jsonl({ ...RECORD, answer: '(a)' }, { id: '2' })],
    [
      'NaN and null',
      jsonl(RECORD, '{"id": "2", "value": NaN, "image": null, "points": {"A": [NaN, NaN]}, "lines": null}'),
    ],
    ['one JSON array', JSON.stringify([RECORD, { id: '2' }], null, 2)],
  ])('%s reads like the clean file', async (_, content) => {
    expect(await readLines(content)).toEqual(await readLines(clean));
  });

  test.each([
    ['GBK', [0xa1, 0xcf, 0x41, 0x3d, 0x33, 0x30, 0xa1, 0xe3]],
    ['Windows-1252', [0x33, 0x30, 0xb0]],
  ])('%s is not guessed at', async (_, bytes) => {
    const file = Buffer.concat([Buffer.from('{"id": 1}\n{"id": 2, "text": "'), Buffer.from(bytes), Buffer.from('"}')]);
    await expect(readLines(file)).rejects.toThrow('Line 2 is not valid UTF-8. Save the file as UTF-8.');
  });

  test('a question past the limit is refused', async () => {
    expect(await readLines(jsonl({ id: 'a', text: '('.repeat(40_001) }))).toMatchObject([
      { error: expect.stringContaining('40,000 characters') },
    ]);
  });

  test('each bad line is answered in its place', async () => {
    const deep = `{"id": "deep", "more": ${'['.repeat(100)}${']'.repeat(100)}}`;
    const lines = await readLines(
      jsonl({ id: 'a' }, '', '{"id": "cut", "te', { text: 'x' }, { id: 'b', value: '1,5' }, '[1]', deep),
    );
    expect(lines).toMatchObject([
      { line: 1, record: { problem: { id: 'a', split: 'default' } } },
      { line: 3, id: 'cut', error: expect.stringContaining('Not valid JSON') },
      { line: 4, id: null, error: '"id": it is required. The record has the keys text.' },
      { line: 5, id: 'b', error: '"value": expected a number (found "1,5").' },
      { line: 6, id: null, error: expect.stringContaining('object') },
      { line: 7, id: 'deep', error: expect.stringContaining('64 levels') },
    ]);
  });
});

describe('import and export', () => {
  const line = `${JSON.stringify(RECORD).slice(0, -1)}, "seed": 12345678901234567890, "loss": NaN, "rate": 1.0}`;
  const importSet = async () =>
    studio.import(studio.write('in', { 'val.jsonl': jsonl(line), 'pictures/p1.png': await triangle() }));

  test("a key's trailing zero survives the workspace and every table", async () => {
    await studio.import(studio.write('in', { 'a.jsonl': jsonl({ id: 'p', text: 'Find x.', value: '0.60' }) }));
    for (const format of ['jsonl', 'parquet'] as const) {
      await studio.export(format, { out: studio.path(format) });
      await studio.import(studio.path(format), { name: format });
      expect([0.6, 0.64].map((value) => judgeValue(value, studio.problem('p', format)))).toEqual([true, false]);
    }
  });

  test('an untouched record comes back as it went in, and an edit keeps unknown keys', async () => {
    await importSet();
    await studio.export('jsonl');
    expect(studio.tree('out')).toEqual(studio.tree('in'));
    studio.retype('p1', 'Triangle', 'Polygon');
    await studio.export('jsonl');
    const edited = studio.read('out/val.jsonl').toString();
    expect(edited).toContain('"seed":12345678901234567890,"loss":NaN,"rate":1.0');
    expect(await readLines(edited)).toMatchObject([{ record: { formalization: studio.forms('p1', WORKING) } }]);
  });

  test.each(EXPORT_FORMATS)('a problem goes through %s unchanged', async (format) => {
    await importSet();
    await studio.export(format);
    await studio.import(studio.path('out'), { name: 'again' });
    expect(studio.forms('p1', SOURCE, 'again')).toEqual(studio.forms('p1'));
    const { split, text, choices, choiceValues, answer, image } = studio.problem('p1');
    expect(studio.problem('p1', 'again')).toMatchObject({ split, text, choices, choiceValues, answer, image });
  });

  test.each(EXPORT_FORMATS)('a record with only an id goes through %s', async (format) => {
    await studio.import(studio.write('in', { 'a.jsonl': jsonl({ id: 'bare' }) }));
    await studio.export(format);
    await studio.import(studio.path('out'), { name: 'again' });
    expect(studio.problems('again')).toMatchObject([
      { id: 'bare', split: 'default', image: null, answer: null, value: null },
    ]);
  });

  test('of two records with one id and split, the first is kept', async () => {
    const file = jsonl({ id: 'a', text: 'first' }, { id: 'a', text: 'second' }, { id: 'a', split: 'val' });
    const report = await studio.import(studio.write('in', { 'a.jsonl': file }));
    expect(report).toMatchObject({ added: 2, reports: [{ file: 'a.jsonl:2', kind: 'duplicate-id' }] });
    expect(studio.problem('a').text).toBe('first');
  });
});

describe('a JPEG with EXIF orientation 6 and a keypoint on a dot', () => {
  async function importTurned(): Promise<void> {
    const upright = await picture('<circle cx="30" cy="140" r="6" fill="black" stroke="none"/>', 100, 180);
    const stored = sharp(upright).flatten({ background: 'white' }).rotate(-90).withMetadata({ orientation: 6 });
    const record = { id: 'p', image: 'p.JPG', points: { A: [30, 140] } };
    await studio.import(studio.write('in', { 'a.jsonl': jsonl(record), 'p.JPG': await stored.jpeg().toBuffer() }));
  }

  async function brightnessAtKeypoint(dataset: string): Promise<number | undefined> {
    const [{ x = 0, y = 0 } = {}] = studio.forms('p', SOURCE, dataset).points;
    const { bytes } = await displayImage(studio.workspace, studio.problem('p', dataset).image?.hash ?? '');
    return (await sharp(bytes).extract({ left: x, top: y, width: 1, height: 1 }).raw().toBuffer())[0];
  }

  test.each(EXPORT_FORMATS)('is on the dot in the window and in %s', async (format) => {
    await importTurned();
    expect(studio.problem('p').image).toMatchObject({ width: 100, height: 180 });
    expect(await brightnessAtKeypoint('set')).toBeLessThan(40);
    await studio.export(format);
    await studio.import(studio.path('out'), { name: 'again' });
    expect(await brightnessAtKeypoint('again')).toBeLessThan(40);
  });
});

test('a PNG is redrawn only if its EXIF data turns it', async () => {
  const size = async (orientation: number) => {
    const png = await sharp(await triangle())
      .withMetadata({ orientation })
      .png()
      .toBuffer();
    const { bytes } = await displayImage(studio.workspace, await studio.workspace.blobs.put(png));
    return [isUprightPng(png), bytes.equals(png), (await sharp(bytes).metadata()).width];
  };
  expect([await size(1), await size(6)]).toEqual([
    [true, true, 240],
    [false, false, 180],
  ]);
});

test('the window gets the stored bytes, unless a browser cannot draw them', async () => {
  const png = await triangle();
  const shown = async (bytes: Buffer) => displayImage(studio.workspace, await studio.workspace.blobs.put(bytes));
  const jpeg = await sharp(png).jpeg().toBuffer();
  expect(await shown(png)).toEqual({ bytes: png, type: 'image/png' });
  expect(await shown(jpeg)).toEqual({ bytes: jpeg, type: 'image/jpeg' });
  expect((await sharp((await shown(await sharp(png).tiff().toBuffer())).bytes).metadata()).format).toBe('png');
});
