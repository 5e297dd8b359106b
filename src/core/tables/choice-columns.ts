import { leastBy } from '../common/lists.ts';
import { choiceLetter } from '../problem/fields.ts';

/** A word, and then the letter or number that tells one column of a series from the next. */
const IN_SERIES = /^(.*?)[\s_.-]*[(（[]?([a-j]|\d)[)）\].:]?$/i;
const CHOICE_WORD = /^(?:|options?|opt?|choices?|answers?(?:[ _](?:option|choice)s?)?|ans|alternatives?|alt|选项)$/i;

/** Columns such as `A` to `D` or `Opt 1` to `Opt 4`. Under another word, as in `Step 1`, they may be anything. */
export function findSeries(columns: readonly string[]): { columns: string[]; isSure: boolean } | undefined {
  const members = columns.flatMap((column) => {
    const [, word, mark] = IN_SERIES.exec(column.trim()) ?? [];
    return mark === undefined ? [] : [{ column, word: (word ?? '').toLowerCase(), mark: mark.toUpperCase() }];
  });
  const series = [...Map.groupBy(members, ({ word, mark }) => `${word}/${/\d/.test(mark)}`).values()].flatMap(
    (alike) => {
      const sorted = alike.toSorted((a, b) => a.mark.localeCompare(b.mark, 'en'));
      const { word = '', mark: start } = sorted[0] ?? {};
      const markAt = (index: number): string =>
        start === 'A' ? choiceLetter(index) : String(index + Number(start !== '0'));
      const run = sorted.filter(({ mark }, index) => mark === markAt(index));
      // Bare numbers are what pandas calls columns that have no names.
      const isSure = CHOICE_WORD.test(word) && (word !== '' || start === 'A');
      return run.length > 1 ? [{ columns: run.map(({ column }) => column), isSure }] : [];
    },
  );
  return leastBy(series, ({ isSure }) => Number(!isSure));
}
