import type { Account } from '../../audit/account/entries.ts';
import { LaidFigure } from '../../audit/account/figure.ts';
import { parseLiteral } from '../../language/parse.ts';
import { namesAskedIn } from '../../parsers/text/parse-text.ts';
import type { Formalization } from '../../problem/formalization.ts';
import type { Reading } from '../../vision/reading.ts';
import { figureOf, type Outline } from './outline.ts';
import { type Freedom, freedomOf } from './pose.ts';
import { readOutline } from './read-outline.ts';
import { type Rejection, rejection } from './rejection.ts';
import { type NamedTint, namedTints } from './tints.ts';

export interface Original {
  text: string;
  formalization: Formalization;
  reading: Reading;
  account: Account;
}

/** What a problem's picture shows, apart from its numbers. It is plain JSON. */
export interface Template {
  formalization: Formalization;
  outline: Outline;
  /** The indices of the literals that the picture prints as texts or marks. */
  printed: number[];
  tints: NamedTint[];
  /** Whether the question needs the tints, which are otherwise decoration. */
  needsTints: boolean;
  /** Whether an angle's text comes with an arc. */
  hasArcs: boolean;
  /** Whether a lone letter in an angle is printed without a degree sign. */
  hasBareLetters: boolean;
  freedom: Freedom;
}

export function templateOf({ text, formalization, reading, account }: Original): Template | Rejection {
  if (!reading.page) return rejection('unread');
  const outline = readOutline(new LaidFigure(formalization, reading, reading.page), account, namesAskedIn(text));
  const { items, supports } = account;
  const printed = [...supports.keys()].filter((index) => {
    const { term } = parseLiteral(formalization.literals[index]?.text ?? '');
    // A line's name supports incidences, and comes with the outline.
    return (
      term?.name !== 'PointLiesOnLine' &&
      items.some(({ kind, literals }) => ['text', 'mark'].includes(kind) && literals.includes(index))
    );
  });
  const needsTints = items.some(({ kind, status }) => kind === 'tint' && status === 'used') || /shad|阴影/i.test(text);
  // A colour is decoration. Grey that the question does not speak of is a scan's blur, and would look like shading.
  const tints = reading.tints.filter(({ colour }) => needsTints || colour !== 'grey');
  const freedom = freedomOf(text, formalization);
  // Dimension lines are read best when they are level or upright.
  const hasDimensions = reading.page.marks.some(({ family }) => family === 'dimension');
  return {
    formalization,
    outline,
    printed,
    tints: namedTints(figureOf(outline, reading.page.em), tints),
    needsTints,
    hasArcs: items.some(({ content, status }) => content === 'angle arc' && status === 'idle'),
    hasBareLetters: reading.texts.some(({ kind, text: read }) => kind === 'angle' && /^[a-z]$/.test(read)),
    freedom: { ...freedom, mayTurn: freedom.mayTurn && !hasDimensions },
  };
}
