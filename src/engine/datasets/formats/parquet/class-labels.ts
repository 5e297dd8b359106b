import { z } from 'zod';
import { type JsonObject, parseJson } from '../json.ts';

/** A column that stores each class as its number, and the classes' names. */
type ClassColumn = [column: string, names: string[]];

const classLabel = z.object({ _type: z.literal('ClassLabel'), names: z.array(z.string()) });
const feature = z.union([classLabel, z.object({ feature: classLabel }).transform((list) => list.feature)]);
const description = z.object({ info: z.object({ features: z.record(z.string(), z.unknown()) }) });

/** From what Hugging Face `datasets` writes into a file's footer. */
export function classNamesIn(footer: string | undefined): ClassColumn[] {
  const features = description.safeParse(parseJson(footer || '{}')).data?.info.features ?? {};
  return Object.entries(features).flatMap(([column, type]): ClassColumn[] => {
    const names = feature.safeParse(type).data?.names;
    return names ? [[column, names]] : [];
  });
}

/** A row without a class has the number -1. */
export function withClassNames(row: JsonObject, classes: readonly ClassColumn[]): JsonObject {
  const named = (cell: unknown, names: string[]): unknown => {
    if (Array.isArray(cell)) return cell.map((each) => named(each, names));
    return typeof cell === 'number' || typeof cell === 'bigint' ? (names[Number(cell)] ?? null) : cell;
  };
  const present = classes.filter(([column]) => Object.hasOwn(row, column));
  return { ...row, ...Object.fromEntries(present.map(([column, names]) => [column, named(row[column], names)])) };
}
