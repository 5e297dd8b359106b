import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { renumberExpression } from '../../../src/core/parsers/clauses/expression.ts';
import { formalizeClauses } from '../../../src/core/parsers/clauses/formalize.ts';
import { writeClauses } from '../../../src/core/parsers/clauses/write.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { clausesOf, type Pgps9kRecord } from '../../../src/engine/datasets/formats/pgps9k/layout.ts';
import { DATA, HAS_DATA, NO_DATA } from '../../support/data.ts';
import { Studio } from './studio.ts';

describe('real data', () => {
  const studio = new Studio();
  beforeEach(({ skip }) => skip(!HAS_DATA, NO_DATA));
  const records = (): Pgps9kRecord[] =>
    Object.values(JSON.parse(readFileSync(join(DATA, 'pgps9k/PGPS9K/test.json'), 'utf8')));

  test('every PGPS9K clause is read into literals that parse, and is written back in its own words', () => {
    for (const clauses of records().map(clausesOf)) {
      const { formalization, unread } = formalizeClauses(clauses);
      expect([...unread, ...literalTexts(formalization).filter((text) => !parseLiteral(text).term)]).toEqual([]);
      expect(writeClauses(formalization, clauses)).toEqual({ ...clauses, left: [] });
    }
  });

  test("every number in PGPS9K's expressions is found among the text's and the clauses'", () => {
    const lost = records().filter((record) => {
      const before = clausesOf(record);
      const after = { ...before, semantics: ['YZ = 0.001', ...before.semantics] };
      return renumberExpression(record.expression, record.text, before, after).stale;
    });
    expect(lost).toEqual([]);
  });

  test('PGPS9K takes the AutoGPS formalizations, and exports as it came', async () => {
    const { added } = await studio.import(join(DATA, 'pgps9k'));
    expect(await studio.import(join(DATA, 'autogps/pgps9k_gpt4o_alignment.json'), { into: 'set' })).toMatchObject({
      added,
      reports: [],
    });
    await studio.export('pgps9k');
    expect(studio.tree('out')).toEqual(studio.tree(join(DATA, 'pgps9k')));
  });

  test("Geometry3K's val split takes Inter-GPS's formalizations, and exports as it came", async () => {
    const { added } = await studio.import(join(DATA, 'geometry3k/val'));
    expect(await studio.import(join(DATA, 'intergps'), { into: 'set' })).toMatchObject({ added });
    await studio.export('geometry3k');
    expect(studio.tree('out/val')).toEqual(studio.tree(join(DATA, 'geometry3k/val')));
  });

  test('every GeoQA problem has a diagram, four choices and a key', async () => {
    await studio.import(join(DATA, 'geoqa'));
    expect(studio.problems().filter(({ image, choices, answer }) => !image || choices.length !== 4 || !answer)).toEqual(
      [],
    );
  });
});
