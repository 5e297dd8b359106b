import { expect, test } from 'vitest';
import { addParseCommand } from '../../../src/cli/parse.ts';
import { runOnRecords } from '../../support/records.ts';

const parse = (records: unknown[], ...flags: string[]) => runOnRecords(addParseCommand, records, 'parse', ...flags);

test("the literals are replaced, filled from the record's figure, and the other keys survive", async () => {
  const record = { id: 7, text: 'Find the radius.', circles: ['O'], literals: ['Equals(x, 3)'], mine: { a: [1] } };
  expect(await parse([record, { text: 'No id.' }, { id: 'bare' }])).toEqual([
    { ...record, literals: ['Find(RadiusOf(Circle(O)))'], doubts: [], doubted_literals: [] },
    { id: null, error: expect.stringMatching(/^Line 2: "id"/) },
    { id: 'bare', literals: [], doubts: [], doubted_literals: [] },
  ]);
});
