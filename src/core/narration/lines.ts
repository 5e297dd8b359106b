import type { Prose } from './prose.ts';
import type { ToldProof, ToldStep } from './tell.ts';

/** An item of a numbered list, with its working indented beneath it. */
export function stepLines({ number, sentences, working, remark }: ToldStep, write: (prose: Prose) => string): string[] {
  const marker = `${number}. `;
  const beneath = [...working.map((line) => [line]), remark].filter(({ length }) => length > 0);
  return [marker + write(sentences), ...beneath.map((line) => ' '.repeat(marker.length) + write(line))];
}

/** A whole proof as text, with a line for each paragraph. */
export function proofText({ opening, steps }: ToldProof, closing: Prose, write: (prose: Prose) => string): string {
  return [...opening.map(write), ...steps.flatMap((step) => stepLines(step, write)), write(closing)].join('\n');
}
