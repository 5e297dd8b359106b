import { z } from 'zod';
import { freshPointName, isPointName } from '../../../../core/language/names.ts';
import type { Keypoint } from '../../../../core/problem/formalization.ts';
import * as field from '../fields.ts';

const annotationSchema = z.object({
  geos: z.object({ points: z.array(z.object({ id: field.name, loc: z.array(z.unknown()) })) }),
  symbols: z.array(z.object({ id: field.name, text_content: field.name.catch('') })).catch([]),
  relations: z.object({ sym2geo: z.array(z.tuple([field.name, field.names])) }).catch({ sym2geo: [] }),
});

/** The keypoints in one diagram's entry of `diagram_annotation.json`. Those without a label get the unused capitals in order, as the clauses have them. */
export function annotatedPoints(entry: unknown): Keypoint[] {
  const annotation = annotationSchema.safeParse(entry).data;
  if (!annotation) return [];
  const texts = new Map(annotation.symbols.map(({ id, text_content }) => [id, text_content]));
  const labels = annotation.relations.sym2geo.flatMap(([symbol, [point, ...others]]): [string, string][] => {
    const text = texts.get(symbol) ?? '';
    return point && others.length === 0 && looksLikeLabel(text) ? [[point, text]] : [];
  });
  const names = new Map(labels);
  const taken = new Set([...names.values(), ...annotation.geos.points.map(({ id }) => id)]);
  const named = annotation.geos.points.map(({ id, loc }) => {
    const name = names.get(id) ?? (looksLikeLabel(id) ? id : freshPointName(taken));
    taken.add(name);
    return [name, loc.flat()] as const;
  });
  return field.keypoints.safeParse(Object.fromEntries(named)).data ?? [];
}

function looksLikeLabel(text: string): boolean {
  return isPointName(text) && /^\p{Lu}/u.test(text);
}
