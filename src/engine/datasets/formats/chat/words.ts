import { asChatText, type Prose } from '../../../../core/narration/prose.ts';

/** Prose with its formulas between dollar signs. One that KaTeX would refuse goes out as plain text. */
export async function chatText(prose: Prose): Promise<string> {
  const { default: katex } = await import('katex');
  const typesets = (latex: string): boolean => {
    try {
      return Boolean(katex.renderToString(latex, { strict: 'error', output: 'mathml' }));
    } catch {
      return false;
    }
  };
  return asChatText(prose.map((part) => (typeof part === 'string' || typesets(part.latex) ? part : part.text)));
}
