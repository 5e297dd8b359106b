import { withArticle } from '../../common/numbers.ts';
import type { Premise, ProofStep } from '../verdict.ts';

const isFact = ({ step, literal }: Premise): boolean => step !== undefined || literal !== undefined;

/** A proof as a person would write it out, a sentence a step. */
export function proofSentences(proof: readonly ProofStep[]): string[] {
  return proof.map(({ kind, theorem, premises, conclusion }) => {
    const text = asClause(conclusion.text);
    const reasons = joined(
      (premises.some(isFact) ? premises.filter(isFact) : premises).map((premise) => asClause(premise.text)),
    );
    if (kind === 'diagram') return `The diagram shows that ${text}.`;
    if (kind === 'added')
      return theorem === 'Case' ? `Suppose that ${text}.` : `Take the ${theorem.replace(/^A/, 'a')} so that ${text}.`;
    if (kind === 'algebra')
      return premises.length === 0
        ? `So ${text}.`
        : premises.length === 1
          ? `From ${reasons} we get ${text}.`
          : `Together, ${reasons} give ${text}.`;
    return `${reasons ? `Since ${reasons}, we` : 'We'} have ${text} (${theorem.replace(/^(?!Pyth|Thales|Heron|Ptolemy|[A-Z]{2})./, (first) => first.toLowerCase())}).`;
  });
}

/** A proof names a kind of figure without a verb, as in "rhombus ABCD" or "equilateral △ABC". */
function asClause(text: string): string {
  const [, kind, figure] = /^([a-z][a-z ]*) (△?(?:[A-Z][\d'′]*){3,})$/.exec(text) ?? [];
  if (!kind || !figure) return text;
  return `${figure} is ${figure.startsWith('△') ? kind : withArticle(kind)}`;
}

function joined(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}
