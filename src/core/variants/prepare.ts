import { accountOf } from '../audit/account/account.ts';
import type { Account } from '../audit/account/entries.ts';
import { provesKey, withProof } from '../audit/account/standing.ts';
import { printedNamesIn } from '../drawing/redraw/outline.ts';
import { tellsStory } from '../drawing/redraw/pose.ts';
import { type Template, templateOf } from '../drawing/redraw/template.ts';
import { atomsOf } from '../language/term.ts';
import { namesAskedIn } from '../parsers/text/parse-text.ts';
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
import { rewordingsOf } from './reworded.ts';
import { type Original, type Shortfall, shortfall } from './variant.ts';

/** All that is worked out once for an original, however many variants it gets. */
export interface Prepared extends Original {
  verdict: Verdict;
  template: Template;
  agreement: Agreement;
  /** Whether it is only redrawn. Otherwise `text` may be a rewording of the original's. */
  keepsText: boolean;
  model: Model;
  style: KeyStyle;
  givens: Given[];
  steps: Measure[];
  names: Names;
  /** Set if new numbers are asked for. */
  search?: NumberSearch;
  goals: NewGoal[];
}

/** An original whose labels account for its page and prove its key. */
interface Verified extends Original {
  account: Account;
  verdict: Verdict;
  template: Template;
}

function verified(original: Original, known?: Verdict): Verified | Shortfall {
  const { text, key, formalization, reading } = original;
  if (!reading) return shortfall('undrawable', 'It has no picture to draw anew.');
  const [account, verdict] = [accountOf({ text, formalization, reading }), known ?? verdictOn(formalization)];
  if (!provesKey(verdict, key) || withProof(account, verdict).gaps.length > 0) return shortfall('unverified');
  const template = templateOf({ text, formalization, reading, account });
  if ('rejected' in template) return shortfall('undrawable', template.message);
  return { ...original, account, verdict, template };
}

/** The first rewording that verifies as the original does, so that the parser reads the same literals in it. */
function inBestWords(original: Verified): Verified {
  for (const reworded of rewordingsOf(original, original.template)) {
    const hasSameLiterals = reworded.formalization.literals.length === original.formalization.literals.length;
    const checked = verified(reworded, hasSameLiterals ? original.verdict : undefined);
    if (!('kind' in checked)) return checked;
  }
  return original;
}

export function prepare(source: Original, changes: readonly VariantChange[]): Prepared | Shortfall {
  const checked = verified(source);
  if ('kind' in checked) return checked;
  const keepsText = changes.length === 0;
  const { account, ...original } = keepsText ? checked : inBestWords(checked);
  const { text, key, formalization, verdict, template } = original;
  const shown = new Set([
    ...account.items.flatMap(({ kind, content }) => (kind === 'name' ? content : [])),
    ...printedNamesIn(template.outline),
  ]);
  const [missing] = [...unplacedNames(formalization), ...namesAskedIn(text).filter((name) => !shown.has(name))];
  if (missing) return shortfall('undrawable', `Its picture does not show the point ${missing}.`);
  const model = Model.of(formalization);
  if (!model) return shortfall('no-figure');
  const style = keyStyleOf(source.text, key, verdict.value as number);
  const givens = givensOf(model, text, account);
  const search = changes.includes('numbers') ? new NumberSearch(model, givens, style, tellsStory(text)) : undefined;
  if (search && !search.canChangeNumbers) return shortfall('no-numbers');

  const agreement = agreementOf(text, formalization);
  const page = { question: text, account, shown, printed: template.printed };
  return {
    ...original,
    ...{ model, style, givens, search, agreement, keepsText },
    steps: stepsOf(model),
    names: { points: [...pointNames(formalization)], shown, ...smallLettersOf(model, account) },
    goals: changes.includes('goal') ? goalsOf(model, givens, page) : [],
  };
}

function smallLettersOf(model: Model, { items }: Account): Pick<Names, 'variables' | 'taken'> {
  const terms = [...model.figure.system.problem.terms.values()];
  const namesOf = (kind: 'variable' | 'label'): string[] =>
    terms.flatMap((term) => atomsOf(term, kind).map(({ name }) => name));
  const variables = [...new Set(namesOf('variable'))];
  const idle = items.flatMap(({ kind, status, content }) => (kind === 'text' && status === 'idle' ? content : []));
  return { variables, taken: new Set([...idle, ...namesOf('label')].filter((name) => !variables.includes(name))) };
}
