import { createHash } from 'node:crypto';
import { join } from 'node:path';
import Database from 'better-sqlite3';

export const GOOD_ADVICE = 'Name the goal first.';

const percentile = (text) => createHash('sha256').update(text).digest().readUInt32BE() % 100;

/**
 * A formalizer, reasoner and reflector in one script. The reasoner is right more often when the policy has the good
 * advice, which the reflector hits upon now and then. Every reply depends on its request alone.
 */
export function policySensitiveModels(workspace) {
  const db = new Database(join(workspace, 'workspace.sqlite'), { readonly: true });
  const posed = ({ text, choices }) =>
    `${text}\n\nOptions:\n${JSON.parse(choices)
      .map((choice, index) => `${'ABCD'[index]}. ${choice}`)
      .join('\n')}`;
  const keys = new Map(
    db
      .prepare('SELECT text, choices, answer FROM problems')
      .all()
      .map((row) => [posed(row), row.answer]),
  );
  db.close();
  return ({ text }) => {
    const current = /<current>\n([\s\S]*)\n<\/current>/.exec(text)?.[1];
    if (current !== undefined) {
      const addition = percentile(text) < 45 ? GOOD_ADVICE : `Be ${['brief', 'exact', 'plain'][percentile(text) % 3]}.`;
      return `The descriptions hide the goal.\n<policy>\n${current}\n${addition}\n</policy>`;
    }
    if (!text.includes('Options:'))
      return `${text.includes(GOOD_ADVICE) ? 'The goal comes first.' : 'Some facts.'} (${percentile(text)})`;
    const problem = text.slice(text.lastIndexOf('Question: ') + 'Question: '.length);
    const key = keys.get(problem);
    const isRight = percentile(text) < (text.includes('The goal comes first.') ? 90 : 30);
    return `Working. <answer>${isRight ? key : 'BCDA'['ABCD'.indexOf(key)]}</answer>`;
  };
}
