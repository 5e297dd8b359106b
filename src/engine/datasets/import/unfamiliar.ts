import { InputError } from '../../../core/common/errors.ts';
import { hasKey } from '../../../core/grading/value.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import type { Problem } from '../../../core/problem/problem.ts';
import type { JsonObject } from '../formats/json.ts';
import { firstFew } from '../formats/report.ts';
import type { Source } from '../source/source.ts';
import { headText } from '../source/source.ts';

/** What other tools call the parts of a problem. */
const USUAL_NAMES = {
  question: /^(?:question|problem|prompt|query|instruction|conversations?|messages|text)(?:_(?:text|en|cn|zh))?$/i,
  answer:
    /^(?:(?:final|correct|gold|gt|short)_?)?(?:answers?|solution|label|target|ground_?truth|gt|gold|output|response|reward_model)$/i,
  choices: /^(?:options?|choices?|candidates|choice_list|answer_choices|(?:option|choice)_?[a-e1-5]|[a-e])$/i,
  image: /^(?:(?:decoded_)?images?|img|picture|diagram|figure|file)(?:_?(?:path|file|name|url|bytes))?$/i,
};

/** Anything that looks like a sentence, in any script. */
const PROSE = /\p{L}+\s+\S+\s+\p{L}|\p{Script=Han}{6}/u;

/** Refuses a record that would come in without a part which it holds under a key that is not read. */
export function requireNothingLost(
  record: JsonObject,
  known: readonly string[],
  { problem, formalization }: { problem: Problem; formalization: Formalization },
  hasImage: boolean,
): void {
  const unread = Object.entries(record).filter(([name, value]) => !known.includes(name) && isFilled(value));
  const has = {
    question: problem.text !== '',
    answer: hasKey(problem),
    choices: problem.choices.length > 0,
    image: hasImage,
  };
  const isBlank = !has.question && formalization.literals.length === 0;
  const lost = (Object.keys(USUAL_NAMES) as (keyof typeof has)[]).flatMap((part) => {
    const holds = ([name, value]: [string, unknown]): boolean =>
      USUAL_NAMES[part].test(name) || (part === 'question' && isBlank && PROSE.test(JSON.stringify(value)));
    const [name] = (!has[part] && unread.find(holds)) || [];
    return name ? `the ${part} in "${name}"` : [];
  });
  if (lost.length === 0) return;
  throw new InputError(
    `It would lose ${lost.join(' and ')}. It has the keys ${Object.keys(record).join(', ')}; those that are read are ${known.join(', ')}.`,
  );
}

/** A file of questions or answers in a layout that no reader takes, with the keys or columns at its start. */
export async function findUnfamiliarTable(source: Source): Promise<string | undefined> {
  for (const path of source.files.filter((file) => /\.(?:jsonl?|ndjson|[ct]sv|xlsx)$/i.test(file))) {
    if (/\.xlsx$/i.test(path)) return `${path} is a spreadsheet`;
    const head = await headText(source, path);
    const names = /\.[ct]sv$/i.test(path)
      ? head
          .slice(0, head.search(/[\r\n]|$/))
          .split(/[\t,;]/)
          .map((name) => name.replaceAll('"', '').trim())
      : [...head.matchAll(/"([^"\\\d][^"\\]{0,40})"\s*:/g)].map(([, name]) => name as string);
    if (names.some((name) => USUAL_NAMES.question.test(name) || /answer|solution/i.test(name)))
      return `${path} has the keys ${firstFew([...new Set(names)], 12)}`;
  }
  return undefined;
}

function isFilled(value: unknown): boolean {
  return value !== null && value !== '' && !(Array.isArray(value) && value.length === 0);
}
