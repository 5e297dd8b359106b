import { parseLiteral } from './parse.ts';
import { renameInLiteral } from './rename.ts';
import { type Diagnostic, walk } from './term.ts';

/** The parser's messages, and what shows only beside the figure. With no keypoints at all, any name will do. */
export function diagnose(text: string, keypoints: ReadonlySet<string>): Diagnostic[] {
  const { term, diagnostics } = parseLiteral(text);
  const found = [...diagnostics];
  for (const { kind, name, span } of term ? walk(term) : []) {
    if (kind === 'unresolved') {
      found.push({ severity: 'warning', message: `${name} stands for something that is not named yet.`, span });
    } else if (kind === 'point' && keypoints.size > 0 && !keypoints.has(name)) {
      const capital = name.toUpperCase();
      const fix = keypoints.has(capital) ? { fix: renameInLiteral(text, new Map([[name, capital]])) } : {};
      found.push({ severity: 'warning', message: `No keypoint is named ${name}.`, span, ...fix });
    }
  }
  return found;
}
