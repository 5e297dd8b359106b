import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseText } from '../../../src/core/parsers/text/parse-text.ts';
import { similarity } from '../../../src/core/similarity/similarity.ts';
import { DATA, HAS_DATA, NO_DATA } from '../../support/data.ts';
import { figureOf } from '../../support/figures.ts';

test("at least 95% of Geometry3K's val texts read as they are annotated", ({ skip }) => {
  skip(!HAS_DATA, NO_DATA);
  const folder = join(DATA, 'geometry3k/val');
  const ids = readdirSync(folder);
  const matching = ids.filter((id) => {
    const [data, forms] = ['data.json', 'logic_form.json'].map((file) =>
      JSON.parse(readFileSync(join(folder, id, file), 'utf8')),
    );
    return (
      similarity(figureOf(parseText(data.problem_text)), figureOf(forms.text_logic_form), 'canonical').jaccard === 1
    );
  });
  expect(matching.length / ids.length).toBeGreaterThanOrEqual(0.95);
});
