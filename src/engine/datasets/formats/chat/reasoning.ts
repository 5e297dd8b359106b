import type { Account } from '../../../../core/audit/account/entries.ts';
import { closingOf } from '../../../../core/narration/closing.ts';
import { proofText } from '../../../../core/narration/lines.ts';
import type { ProblemPage } from '../../../../core/narration/page.ts';
import { asChatText, type Prose } from '../../../../core/narration/prose.ts';
import { questionProse } from '../../../../core/narration/question.ts';
import { type ToldProof, tell } from '../../../../core/narration/tell.ts';
import type { Verdict } from '../../../../core/solver/verdict.ts';

/** Writes prose for a conversation. A formula that KaTeX would refuse goes out as plain text. */
async function chatWords(): Promise<(prose: Prose) => string> {
  const { default: katex } = await import('katex');
  const typesets = (latex: string): boolean => {
    try {
      return Boolean(katex.renderToString(latex, { strict: 'error', output: 'mathml' }));
    } catch {
      return false;
    }
  };
  return (prose) =>
    asChatText(prose.map((part) => (typeof part === 'string' || typesets(part.latex) ? part : part.text)));
}

export async function questionText(text: string): Promise<string> {
  return (await chatWords())(questionProse(text));
}

/** The assistant's proof, which ends with the `key` in a box, and the points that it names. */
export async function reasoningFor(
  verdict: Verdict,
  page: ProblemPage & { account: Account },
  key: string,
): Promise<{ text: string } & Pick<ToldProof, 'points' | 'undescribed'>> {
  const told = tell(verdict, page);
  const text = proofText(told, closingOf(verdict, page, key), await chatWords());
  return { text, points: told.points, undescribed: told.undescribed };
}
