import { parseLiteral } from '../../language/parse.ts';
import { rateText } from '../confidence.ts';
import type { Reading, ReadPoint, ReadText } from '../reading.ts';

const NAME = /[A-Z](?:'|_\d)?/g;

/** What captions such as `AB = 6 cm` and `∠A = 30°` say. Wherever they stand, they speak of the printed names. */
export function readCaptions(texts: readonly ReadText[], points: readonly ReadPoint[]): Reading['literals'] {
  return texts.flatMap((text) => {
    const literal = captionLiteral(text, points);
    return literal ? { text: literal, ...rateText(text) } : [];
  });
}

export function captionLiteral({ kind, text }: ReadText, points: readonly ReadPoint[]): string | undefined {
  const [left = '', right = '', ...more] = text.split('=');
  if (kind !== 'other' || more.length > 0) return undefined;
  const printed = new Set(points.map((point) => point.printed?.name));
  // Cut out of the picture, a small c or a 0 looks like the capital.
  const measure = measureNamed(
    left.replace(/[ckopsuvwxyz]|(?<!∠\d*)0/g, (sign) => (sign === '0' ? 'O' : sign.toUpperCase())),
    printed,
  );
  const value = measureNamed(right, printed) ?? (/^[^A-Z∠□○?]+$/.test(right) ? right : undefined);
  const literal = `Equals(${measure}, ${value})`;
  return measure && value && parseLiteral(literal).term ? literal : undefined;
}

function measureNamed(text: string, printed: ReadonlySet<string | undefined>): string | undefined {
  const [, angle, subject = ''] = /^(m?∠)?(.*)$/.exec(text) ?? [];
  if (angle && /^\d+$/.test(subject)) return `MeasureOf(angle ${subject})`;
  const names = (subject.match(NAME) ?? []).map((name) => name.replace('_', ''));
  if (subject.replace(NAME, '') || new Set(names).size < names.length || !names.every((name) => printed.has(name)))
    return undefined;
  if (angle) return names.length === 1 || names.length === 3 ? `MeasureOf(Angle(${names.join(', ')}))` : undefined;
  return names.length === 2 ? `LengthOf(Line(${names.sort().join(', ')}))` : undefined;
}
