import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete';
import { slotAt } from '../../../core/language/diagnose.ts';
import {
  PREDICATE_NAMES,
  PREDICATES,
  type PredicateName,
  type Slot,
  signatureOf,
} from '../../../core/language/predicates.ts';
import { pointNames } from '../../../core/problem/formalization.ts';
import { working } from '../../state/editor.ts';

const MOST_USED: PredicateName[] = [
  'Equals',
  'LengthOf',
  'MeasureOf',
  'Line',
  'Angle',
  'PointLiesOnLine',
  'PointLiesOnCircle',
  'Perpendicular',
  'Parallel',
  'Find',
  'Triangle',
  'Circle',
  'AreaOf',
];
const ONLY_CHOICE: Record<string, PredicateName> = { line: 'Line', angle: 'Angle', circle: 'Circle' };

/** Such as `Parallel(Line(#{}, #{}), Line(#{}, #{}))`: Tab moves from blank to blank. */
function template(name: PredicateName): string {
  const slots = name === 'LengthOf' ? [['line']] : (PREDICATES[name].forms[0] ?? []);
  const args = slots.map((slot) => {
    const only = slot.length === 1 ? ONLY_CHOICE[slot[0] as string] : undefined;
    return only ? template(only) : '#{}';
  });
  return `${name}(${args.join(', ')})`;
}

const PREDICATE_OPTIONS = PREDICATE_NAMES.map((name) => ({
  yields: PREDICATES[name].yields,
  option: snippetCompletion(`${template(name)}#{}`, {
    label: name,
    detail: signatureOf(name).slice(name.length),
    info: PREDICATES[name].meaning,
    boost: MOST_USED.includes(name) ? 50 - MOST_USED.indexOf(name) : 0,
  }),
}));

function predicatesFor(slot: Slot | undefined): Completion[] {
  const fits = (yields: Slot): boolean => (slot ? slot.includes(yields[0] as Slot[0]) : yields[0] !== 'number');
  return PREDICATE_OPTIONS.filter(({ yields }) => fits(yields)).map(({ option }) => option);
}

/** Offers only what may stand at the cursor. */
export function completeLiteral(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[\p{L}\d_'\\]*/u);
  const line = context.state.doc.lineAt(context.pos);
  if (!word || /^[\d\\]/.test(word.text) || line.text.includes('//') || (word.text === '' && !context.explicit))
    return null;
  const slot = slotAt(line.text.slice(0, word.from - line.from));
  if (slot?.[0] === 'point') {
    const names = [...pointNames(working())].filter(
      (name) => name !== word.text || working().points.some((point) => point.name === name),
    );
    // A name that is complete needs no list, which would only swallow the next Tab or Enter.
    if (names.includes(word.text)) return null;
    // An angle may also be one between lines. One letter is likelier to be a new point than to begin a predicate.
    const others = word.text.length === 1 ? [] : predicatesFor(slot.filter((sort) => sort === 'line'));
    return { from: word.from, options: [...names.map((label) => ({ label })), ...others] };
  }
  // One small letter where a number belongs is a variable.
  if (slot?.[0] === 'number' && /^[a-z]$/.test(word.text) && !context.explicit) return null;
  return { from: word.from, options: predicatesFor(slot), validFor: /^[a-z]{2,}$/i };
}
