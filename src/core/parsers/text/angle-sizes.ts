import type { Cursor } from './cursor.ts';
import { figures } from './figures.ts';
import { figureOf, NOUNS } from './nouns.ts';
import { compose, type Phrase, plainNumber } from './phrase.ts';
import { pointsOf, type TextToken } from './tokens.ts';

/** What an angle is taken from. */
const REMAINDERS: Record<string, string> = {
  'complement of': '90',
  'complementary angle of': '90',
  'supplement of': '180',
  'supplementary angle of': '180',
  'exterior angle of': '180',
  'exterior angle at': '180',
};

/** "The complement of ∠A", "the exterior angle at C". */
export function remainder(cursor: Cursor): Phrase[] | undefined {
  cursor.take('a');
  // In "the exterior angles of ∠A and ∠B", only the first would be taken from 180°.
  if (cursor.peek(1)?.isPlural) return undefined;
  const isAtVertex = cursor.sees('exterior angle') && namesCorner(cursor, cursor.peek(2));
  const whole = isAtVertex ? cursor.take('exterior angle') && '180' : cursor.takeFrom(REMAINDERS);
  const [named] = (whole && cursor.read(figures)) || [];
  const angle = named && (isAtVertex || named.sort === 'point') ? (asAngle(named) ?? named) : named;
  return whole && angle?.sort === 'angle'
    ? [compose('Sub', plainNumber(whole), compose('MeasureOf', angle))]
    : undefined;
}

/** Three letters name an exterior angle itself, unless they are the corners of a triangle in the text. */
function namesCorner({ said }: Cursor, name: TextToken | undefined): boolean {
  const points = name?.kind === 'name' ? pointsOf(name) : [];
  const triangles = [...said].flatMap((literal) => /Triangle\(([^()]*)\)/.exec(literal)?.[1] ?? []);
  return (
    points.length === 1 ||
    (points.length === 3 && triangles.some((corners) => points.every((point) => corners.split(', ').includes(point))))
  );
}

/** "The measure of ABC" and "sin B" leave the angle sign out. */
export function asAngle({ sort, points }: Phrase): Phrase | undefined {
  return sort === 'point' || sort === 'polygon' ? figureOf(NOUNS.angle, points) : undefined;
}
