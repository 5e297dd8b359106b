import { asLength, call, type Phrase } from './phrase.ts';
import { inDegrees } from './units.ts';

const isOfAngles = ({ text }: Phrase): boolean =>
  /MeasureOf\((?:Reflex\()?Angle/.test(text) && !/(?:Sin|Cos|Tan|Cot|Ratio|Length|Area)Of/.test(text);

/** The literal that two quantities are equal. A value's unit shows whether an arc's length or its degrees are meant. */
export function equality(one: Phrase, other: Phrase): string {
  return call('Equals', meantBeside(one, other), meantBeside(other, one));
}

function meantBeside(own: Phrase, other: Phrase): Phrase {
  if (isOfAngles(other)) return inDegrees(own);
  const isLength = other.unit === 'length' || (other.unit === undefined && /\bpi\b/.test(other.text));
  return isLength ? asLength(own) : own;
}
