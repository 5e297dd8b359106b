import { InputError } from '../common/errors.ts';
import { FaultyCell, type Row, turnIn } from './columns.ts';
import type { Parts } from './mapping.ts';

export const REPLY_PARTS = {
  id: {
    label: "problem's id",
    isRequired: true,
    names: [
      /^custom_id$/,
      /^(?:id|pid|(?:problem|question)_id)$/i,
      /^doc\.(?:id|pid|(?:problem|question)_id|index)$/i,
      /^(?:index|idx|doc_id)$/i,
    ],
  },
  reply: {
    label: 'reply',
    isRequired: true,
    names: [
      /^repl(?:y|ies)$/i,
      /^resps$/,
      /^(?:predictions?|responses?|model_(?:output|response|answer)|completions?|generations?|generated_text)$/i,
      /^(?:outputs?|pred|filtered_resps)$/i,
      /^(?:messages|conversations?)$/i,
      /^text$/i,
    ],
  },
  split: { label: 'split', names: [/^split$/i] },
  finish_reason: { label: 'reason for ending', names: [/^(?:finish|stop)_reason$/i] },
  text: {
    label: 'question, to check the id by',
    names: [/^(?:question|problem)$/i, /^doc\.(?:question|problem)$/i, /^(?:prompt|input)$/i],
  },
} satisfies Parts;

export type ReplyPart = keyof typeof REPLY_PARTS;

export interface ImportedReply {
  reply: string;
  truncated: boolean;
}

/** A text, a list of samples, a chat, or a server's whole response. */
export function repliesIn(cell: unknown, ending: unknown): ImportedReply[] {
  if (cell === undefined) throw new InputError('It has no reply.');
  if (cell instanceof FaultyCell) throw new InputError(`The reply, ${cell.shown}, ${cell.fault}.`);
  const said = turnIn(cell, 'assistant');
  if (said !== undefined || typeof cell !== 'object' || cell === null)
    return [{ reply: said ?? String(cell ?? ''), truncated: String(ending).trim().toLowerCase() === 'length' }];
  if (Array.isArray(cell)) return cell.flatMap((each) => repliesIn(each, ending));
  const { status_code: status = 200, body, choices, message, content, text, finish_reason: own = ending } = cell as Row;
  if (status !== 200) throw new InputError(`Its request failed with status ${status}.`);
  return repliesIn(body ?? choices ?? message ?? (content === undefined ? text : content), own);
}

/** A row's number is easily taken for an id, and would then be graded against another problem. */
export function asksTheSame(written: unknown, question: string): boolean {
  const numbers = (text: string): number[] => (text.match(/\d*\.?\d+/g) ?? []).map(Number);
  const words = (text: string): string[] => text.toLowerCase().match(/(?<![\\\p{L}])\p{L}{4,}/gu) ?? [];
  const asked = turnIn(written, 'user') ?? (typeof written === 'string' ? written : '');
  const shared = words(question).filter((word) => words(asked).includes(word));
  return (
    asked.trim() === '' ||
    (numbers(question).every((number) => numbers(asked).includes(number)) &&
      2 * shared.length >= words(question).length)
  );
}
