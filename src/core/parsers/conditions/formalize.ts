import { InputError } from '../../common/errors.ts';
import { uniqueBy } from '../../common/lists.ts';
import {
  emptyFormalization,
  type Formalization,
  type Literal,
  type LiteralOrigin,
} from '../../problem/formalization.ts';
import { Construction } from './construction.ts';
import { type Condition, parseCondition } from './syntax.ts';
import { Translator } from './translate.ts';

/** A problem's lists in FormalGeo's condition language. */
export interface Conditions {
  construction: string[];
  text: string[];
  image: string[];
  goal: string;
}

/** `unread` has a sentence for each condition that gives no literal. */
export function formalizeConditions({ construction: built, text, image, goal }: Conditions): {
  formalization: Formalization;
  unread: string[];
} {
  const unread = new Set<string>();
  const reading = <Item>(list: readonly string[], read: (condition: Condition) => Item[]): Item[] =>
    list
      .filter((written) => written.trim() !== '')
      .flatMap((written) => {
        try {
          return read(parseCondition(written));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          unread.add(`${written} gives no literal. ${error.message}.`);
          return [];
        }
      });
  const construction = new Construction();
  const centres = [...text, ...image].filter((written) => written.trim().startsWith('IsCentreOfCircle'));
  reading([...built, ...centres], (condition) => [construction.add(condition)]);

  const translator = new Translator(construction);
  // Which arc is the major one may follow from a later condition, so a first pass gathers the orientations.
  reading([...text, ...image], (condition) => translator.translate(condition));
  const ofText = reading(text, (condition) => translator.translate(condition));
  const ofImage = reading(image, (condition) => translator.translate(condition));
  const asked = reading([goal], (condition) =>
    translator.translate(condition).map((literal) => (condition.name === 'Equal' ? `Prove(${literal})` : literal)),
  );
  const polygons = [
    ...construction.polygons,
    ...translator.counterclockwise.filter((turn) => new Set(turn).size === 3 && !construction.areCollinear(turn)),
  ];
  const orientations = uniqueBy(polygons, (corners) => corners.toSorted().join()).map(
    (corners) => `Counterclockwise(${corners.join(', ')})`,
  );

  const withOrigin = (origin: LiteralOrigin, texts: string[]): Literal[] =>
    [...new Set(texts)].map((text) => ({ text, origin }));
  const literals = [
    ...withOrigin('diagram', [...construction.incidences, ...orientations, ...ofImage]),
    ...withOrigin('text', [...ofText.filter((literal) => !ofImage.includes(literal)), ...asked]),
  ];
  const circles = [...construction.circlePoints.keys()].map((name) => ({ center: construction.centreOf(name) }));
  return {
    formalization: { ...emptyFormalization(), lines: construction.lines, circles, literals },
    unread: [...unread],
  };
}
