import type { MadeVariant } from '../../src/core/variants/variant.ts';
import { measureGoal } from './measure.ts';
import { readLiteral } from './notation.ts';
import { Ruler } from './ruler.ts';

export type KeyCheck = 'right' | 'wrong' | 'two right' | 'unmeasured';

/** As a share. An exact key and the givens must agree with the keypoints this well, unless the givens are rounded. */
const AGREES = 1e-4;
const MOST_MISFIT = 0.01;

/** Holds the choices, as they are written, against the goal as it is measured on the keypoints. */
export function checkKey({ formalization, key }: Pick<MadeVariant, 'formalization' | 'key'>): KeyCheck {
  const measured = measureGoal(formalization);
  if ('unmeasured' in measured) return 'unmeasured';
  const { value, misfit } = measured;
  const ruler = new Ruler(formalization, []);
  const choices = key.choices.length > 0 ? key.choices : [key.valueText ?? String(key.value)];
  const fits = choices.map((choice) => {
    const bare = choice.replace(/(?<=[\d}]|\\pi)[^\d\\{}]*(?:\^\{?2\}?)?$|\$/g, '').replace(':', '/');
    const places = /^\d+\.?(\d*)$/.exec(bare)?.[1]?.length;
    const rounding = places === undefined ? 0 : 0.5 * 10 ** -places;
    const written = ruler.value(readLiteral(bare), () => Number.NaN);
    const error = Math.abs(written - value);
    return error <= Math.min(rounding, 0.01 * value) + (AGREES + misfit) * Math.abs(value);
  });
  if (!fits[(key.answer ?? 'A').charCodeAt(0) - 65] || !(misfit < MOST_MISFIT)) return 'wrong';
  return fits.filter(Boolean).length > 1 ? 'two right' : 'right';
}
