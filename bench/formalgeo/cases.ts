import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Formalization } from '../../src/core/problem/formalization.ts';
import type { Problem } from '../../src/core/problem/problem.ts';
import { readFormalGeoProblem } from '../../src/engine/datasets/formats/formalgeo/read.ts';
import { naturalOrder } from '../../src/engine/datasets/source/source.ts';
import { correlation, thumbnail } from '../vision/thumbnail.ts';

/** Diagrams that are this alike count as one. FormalGeo7K's copies of GeoQA's have letters added, so less will do there. */
const SAME = 0.85;
const SAME_AS_GEOQA = 0.7;

export interface FormalGeoCase extends Problem {
  formalization: Formalization;
  /** Absent for the problems from Geometry3K. */
  image?: string;
}

export function formalGeoCases(data: string): FormalGeoCase[] {
  const root = join(data, 'formalgeo7k');
  return readdirSync(join(root, 'problems'))
    .sort(naturalOrder)
    .map((name) => {
      const file = `problems/${name}`;
      const { problem, formalization, image, idIn } = readFormalGeoProblem(
        readFileSync(join(root, file), 'utf8'),
        file,
      );
      return { ...problem, formalization, image: idIn?.geometry3k || !image ? undefined : join(root, image) };
    });
}

export type Part = 'training' | 'fifth' | 'geoqa';

/** Divides the problems with a diagram by its looks. Nothing may be trained or tuned on any but `training`. */
export async function partsOfFormalGeo(
  data: string,
  cases: readonly FormalGeoCase[],
): Promise<Record<Part, Required<FormalGeoCase>[]>> {
  const drawn: { own: Required<FormalGeoCase>; looks: Float32Array }[] = [];
  for (const own of cases as Required<FormalGeoCase>[])
    if (own.image) drawn.push({ own, looks: await thumbnail(own.image) });
  const inGeoqa = new Set<FormalGeoCase>();
  for (const name of readdirSync(join(data, 'geoqa', 'test'))) {
    const looks = await thumbnail(join(data, 'geoqa', 'test', name));
    const alike = drawn.map(({ own, looks: other }) => ({ own, near: correlation(looks, other) }));
    const nearest = Math.max(...alike.map(({ near }) => near));
    for (const { own, near } of alike) if (near >= Math.min(nearest, SAME_AS_GEOQA)) inGeoqa.add(own);
  }
  const parts: Record<Part, Required<FormalGeoCase>[]> = { training: [], fifth: [], geoqa: [] };
  const left = new Set(drawn);
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const member of group)
      for (const other of left)
        if (correlation(member.looks, other.looks) > SAME && left.delete(other)) group.push(other);
    const lot = createHash('sha1').update(readFileSync(first.own.image)).digest().readUInt32BE() % 5;
    const part = group.some(({ own }) => inGeoqa.has(own)) ? 'geoqa' : lot === 0 ? 'fifth' : 'training';
    parts[part].push(...group.map(({ own }) => own));
  }
  return parts;
}
