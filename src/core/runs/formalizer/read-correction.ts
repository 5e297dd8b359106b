import { z } from 'zod';
import { uniqueBy } from '../../common/lists.ts';
import { isPointName } from '../../language/names.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import type { WholeLine } from './lines.ts';
import { answerObjectIn, readLiterals } from './read-literals.ts';

/** What a reply says. A reply of literals alone leaves the keypoints and the lines as they are. */
export interface Correction {
  /** Those that are added or moved, in the pixels of the picture that was sent. */
  points: Keypoint[];
  drop: string[];
  /** All of them. */
  lines: WholeLine[];
  literals: string[];
}

const listOf = (items: object): object => ({ type: 'array', items });
const objectOf = (properties: object): Record<string, unknown> => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const STRING = { type: 'string' };

export const CORRECTION_SCHEMA = objectOf({
  points: listOf(objectOf({ name: STRING, x: { type: 'number' }, y: { type: 'number' } })),
  drop: listOf(STRING),
  lines: listOf(listOf(STRING)),
  literals: listOf(STRING),
});

/** Far above any real figure. A line's literals grow by the cube of its points. */
const MOST = { items: 80, onLine: 12, pixels: 10_000 };

const name = z.string().trim().refine(isPointName);
const pixels = z.union([z.number(), z.string().transform(Number)]).pipe(z.number().min(-MOST.pixels).max(MOST.pixels));
const ITEMS = {
  points: z.object({ name, x: pixels, y: pixels }),
  drop: name,
  lines: z
    .union([z.array(z.string()), z.string().transform((text) => text.match(/[A-Z][\d_']*/g) ?? [])])
    .pipe(z.array(name).min(2).max(MOST.onLine))
    .refine((line) => new Set(line).size === line.length),
};

/** `unread` has the entries that were passed over, as sentences for the model. */
export function readCorrection(reply: string): Correction & { unread: string[] } {
  const object = answerObjectIn(reply) ?? '';
  const unread: string[] = [];
  const read = <Item>(key: keyof typeof ITEMS, item: z.ZodType<Item>): Item[] => {
    const entries = listAfter(key, object);
    if (!entries) unread.push(`"${key}" is not a JSON list, so it was passed over.`);
    return (entries ?? []).slice(0, MOST.items).flatMap((entry) => {
      const { data } = item.safeParse(entry);
      if (data === undefined) unread.push(`In "${key}", ${JSON.stringify(entry).slice(0, 80)} cannot be read.`);
      return data === undefined ? [] : [data];
    });
  };
  return {
    points: uniqueBy(read('points', ITEMS.points), (point) => point.name),
    drop: read('drop', ITEMS.drop),
    lines: read('lines', ITEMS.lines),
    literals: readLiterals(reply),
    unread,
  };
}

/** Each list is parsed by itself, since a literal's LaTeX often makes the whole object invalid. */
function listAfter(key: string, object: string): unknown[] | undefined {
  const found = new RegExp(`["']${key}["']\\s*:\\s*(\\[(?:[^[\\]]|\\[[^[\\]]*\\])*\\])?`).exec(object);
  if (!found) return [];
  const list = found[1] ?? '';
  try {
    return JSON.parse((list.includes('"') ? list : list.replaceAll("'", '"')).replace(/,(?=\s*[\]}])/g, ''));
  } catch {
    return undefined;
  }
}
