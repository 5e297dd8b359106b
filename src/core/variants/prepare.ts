import { accountOf } from '../audit/account/account.ts';
import { provesKey, withProof } from '../audit/account/standing.ts';
import { type Template, templateOf } from '../drawing/redraw/template.ts';
import { atomsOf } from '../language/term.ts';
import { pointNames, unplacedNames } from '../problem/formalization.ts';
import type { VariantChange } from '../problem/variant.ts';
import type { Verdict } from '../solver/verdict.ts';
import { type Agreement, agreementOf, verdictOn } from './checks.ts';
import { goalsOf, type NewGoal } from './goals.ts';
import { type KeyStyle, keyStyleOf } from './key-style.ts';
import { type Measure, Model } from './model.ts';
import type { Names } from './names.ts';
import { type Given, givensOf } from './numbers/givens.ts';
import { stepsOf } from './numbers/kept.ts';
import { NumberSearch } from './numbers/search.ts';
import { type Original, type Shortfall, shortfall } from './variant.ts';

/** All that is worked out once for an original, however many variants it gets. */
export interface Prepared extends Original {
  verdict: Verdict;
  template: Template;
  agreement: Agreement;
  model: Model;
  style: KeyStyle;
  givens: Given[];
  steps: Measure[];
  names: Names;
  /** Set if new numbers are asked for. */
  search?: NumberSearch;
  goals: NewGoal[];
}

export function prepare(original: Original, changes: readonly VariantChange[]): Prepared | Shortfall {
  const { text, key, formalization, reading } = original;
  if (!reading) return shortfall('undrawable', 'It has no picture to draw anew.');
  const [account, verdict] = [accountOf({ text, formalization, reading }), verdictOn(formalization)];
  if (!provesKey(verdict, key) || withProof(account, verdict).gaps.length > 0) return shortfall('unverified');
  const [unplaced] = unplacedNames(formalization);
  if (unplaced) return shortfall('undrawable', `Its point ${unplaced} has no keypoint.`);
  const template = templateOf({ text, formalization, reading, account });
  if ('rejected' in template) return shortfall('undrawable', template.message);
  const model = Model.of(formalization);
  if (!model) return shortfall('no-figure');
  const style = keyStyleOf(text, key, verdict.value as number);
  const givens = givensOf(model, text, account);
  const search = changes.includes('numbers') ? new NumberSearch(model, givens, style) : undefined;
  if (search && !search.canChangeNumbers) return shortfall('no-numbers');

  const shown = new Set(account.items.flatMap(({ kind, content }) => (kind === 'name' ? content : [])));
  const terms = [...model.figure.system.problem.terms.values()];
  const variables = [...new Set(terms.flatMap((term) => atomsOf(term, 'variable').map(({ name }) => name)))];
  const idle = account.items.flatMap(({ kind, status, content }) =>
    kind === 'text' && status === 'idle' ? content : [],
  );
  const labels = terms.flatMap((term) => atomsOf(term, 'label').map(({ name }) => name));
  const taken = new Set([...idle, ...labels].filter((name) => !variables.includes(name)));
  const page = { question: text, account, shown, printed: template.printed };
  return {
    ...original,
    ...{ verdict, template, model, style, givens, search },
    agreement: agreementOf(text, formalization),
    steps: stepsOf(model),
    names: { points: [...pointNames(formalization)], shown, variables, taken },
    goals: changes.includes('goal') ? goalsOf(model, givens, page) : [],
  };
}
