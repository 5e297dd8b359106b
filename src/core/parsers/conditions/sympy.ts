import { constantValue } from '../../language/evaluate.ts';
import { MAX_LITERAL_LENGTH, parseQuantity } from '../../language/parse.ts';

const FUNCTIONS: Record<string, (value: number) => number> = {
  '': (value) => value,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
};
const INNERMOST = /([a-z]*)\(([^()]*)\)/;

/** As a literal writes it. */
export function fromSympy(expression: string): string {
  return expression.replaceAll('**', '^').replaceAll('α', 'alpha').replaceAll('β', 'beta');
}

/** The number that a SymPy expression stands for, with radians inside its functions. Null if it is none. */
export function sympyValue(expression: string): number | null {
  const plain = (text: string): number => {
    const term = parseQuantity(text);
    return (term && constantValue(term)) ?? Number.NaN;
  };
  let text = fromSympy(expression).slice(0, MAX_LITERAL_LENGTH);
  while (INNERMOST.test(text))
    text = text.replace(
      INNERMOST,
      (_, name: string, inside: string) =>
        `{${(Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name]?.(plain(inside)) : undefined)?.toFixed(17)}}`,
    );
  const value = plain(text);
  return Number.isFinite(value) ? value : null;
}
