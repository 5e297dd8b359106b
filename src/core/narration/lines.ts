import type { Prose } from './prose.ts';
import type { ToldProof, ToldStep } from './tell.ts';

/** An item of a numbered list, with its working indented beneath it. */
export function stepLines({ number, sentences, working, remark }: ToldStep): Prose[] {
  const marker = `${number}. `;
  const beneath = [...working.map((line) => [line]), remark].filter(({ length }) => length > 0);
  return [[marker, ...sentences], ...beneath.map((line) => [' '.repeat(marker.length), ...line])];
}

/** A whole proof, with a line for each paragraph. */
export function inLines({ opening, steps }: ToldProof, closing: Prose): Prose {
  return [...opening, ...steps.flatMap(stepLines), closing].flatMap((line, index) =>
    index > 0 ? ['\n', ...line] : line,
  );
}
