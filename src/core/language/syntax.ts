import { Fault, replacing } from './fault.ts';
import { PREDICATES, predicateNamed } from './predicates.ts';
import type { Diagnostic, Span } from './term.ts';
import { type Token, tokenize } from './tokens.ts';

/** A literal's shape, before anything knows whether `A` is a point or a variable. Operators are already calls. */
export type Syntax =
  | { kind: 'call'; name: string; nameSpan: Span; args: Syntax[]; span: Span }
  | { kind: 'word' | 'number' | 'pi' | 'unresolved'; name: string; span: Span };

const MAX_DEPTH = 40;
const CLOSERS: Record<string, string> = { '(': ')', '{': '}', '[': ']' };
const UNIT =
  /^(?:[ck]m|mm|ft|in|yd|mi|units?|deg(?:rees?)?|inch(?:es)?|feet|foot|yards?|miles?|(?:centi|milli|kilo)?met(?:er|re)s?)$/;
const GREEK = /^\\(?:alpha|beta|gamma|delta|theta|phi|varphi|lambda|mu|omega|ell)$/;
const DEGREE_SIGNS = [['\\degree'], ['\\circ'], ['^', '\\circ'], ['^', '{', '\\circ', '}']];
const FIGURE_SIGNS = new Map([
  ['angle', 'Angle'],
  ['\\angle', 'Angle'],
  ['\\widehat', 'Arc'],
  ['\\overline', 'Line'],
  ['\\triangle', 'Triangle'],
]);

/** Null for a text that is blank or only a comment. Throws a Fault. */
export function readSyntax(text: string, warnings: Diagnostic[]): Syntax | null {
  const tokens = tokenize(text).filter((token) => token.kind !== 'comment');
  return tokens.length === 0 ? null : new Reader(text, tokens, warnings).whole();
}

function call(name: string, args: Syntax[], span: Span): Syntax {
  return { kind: 'call', name, nameSpan: span, args, span };
}

class Reader {
  readonly #text: string;
  readonly #tokens: Token[];
  readonly #warnings: Diagnostic[];
  #at = 0;
  #depth = 0;

  constructor(text: string, tokens: Token[], warnings: Diagnostic[]) {
    this.#text = text;
    this.#tokens = tokens;
    this.#warnings = warnings;
  }

  whole(): Syntax {
    let syntax = this.#sum();
    if (this.#take('=')) syntax = call('Equals', [syntax, this.#sum()], this.#since(syntax.span));
    const extra = this.#peek();
    if (!extra) return syntax;
    const rest = { from: extra.from, to: this.#tokens.at(-1)?.to ?? extra.to };
    // No fix drops the rest if it has a bracket, since it may be a literal of its own.
    const patch = this.#slice(rest).includes('(') ? undefined : replacing(rest, '');
    throw new Fault(`The literal ends before "${this.#slice(rest)}".`, rest, patch);
  }

  #sum(): Syntax {
    return this.#chain({ '+': 'Add', '-': 'Sub' }, () => this.#product());
  }

  #product(): Syntax {
    return this.#chain({ '*': 'Mul', '/': 'Div' }, () => this.#signed());
  }

  #chain(operators: Record<string, string>, operand: () => Syntax): Syntax {
    let left = operand();
    for (let next = this.#peek(); next?.kind === 'symbol' && operators[next.text]; next = this.#peek()) {
      this.#at++;
      left = call(operators[next.text] as string, [left, operand()], this.#since(left.span));
    }
    return left;
  }

  #signed(): Syntax {
    const minus = this.#take('-');
    if (minus) return call('Neg', [this.#nested(() => this.#signed())], this.#since(minus));
    this.#take('+');
    return this.#juxtaposed();
  }

  /** `3x`, `2(x+1)`, `3\sqrt{3}`, and the mixed number `6\frac{1}{2}`. */
  #juxtaposed(): Syntax {
    let left = this.#power();
    const isStatement = left.kind === 'call' && this.#depth === 0 && this.#peek()?.kind === 'word';
    while (!isStatement && !this.#skipUnit() && this.#startsFactor()) {
      const isFraction = this.#peek()?.text === '\\frac';
      const right = this.#power();
      const isMixed = isFraction && isWhole(left) && right.kind === 'call' && right.args.every(isWhole);
      left = call(isMixed ? 'Add' : 'Mul', [left, right], this.#since(left.span));
    }
    return left;
  }

  #startsFactor(): boolean {
    const next = this.#peek();
    const figure = next && this.#peek(1)?.text === '(' ? predicateNamed(next.text) : undefined;
    // A figure is no factor: `Parallel(Line(A,B) Line(C,D))` lacks its comma.
    if (figure && !PREDICATES[figure].yields.includes('number')) return false;
    return next?.kind === 'word' || next?.kind === 'command' || next?.text === '(' || next?.text === '{';
  }

  #power(): Syntax {
    const base = this.#nested(() => this.#primary());
    this.#skipDegrees();
    if (this.#take('²')) return this.#raised(base, { kind: 'number', name: '2', span: base.span });
    if (!this.#take('^')) return base;
    const minus = this.#take('-');
    const exponent = this.#nested(() => this.#power());
    return this.#raised(base, minus ? call('Neg', [exponent], this.#since(minus)) : exponent);
  }

  #raised(base: Syntax, exponent: Syntax): Syntax {
    return call('Pow', [base, exponent], this.#since(base.span));
  }

  #primary(): Syntax {
    const token = this.#peek();
    if (!token) throw new Fault('The literal stops too early.', this.#end());
    const span = { from: token.from, to: token.to };
    if (token.kind === 'symbol' && !CLOSERS[token.text]) {
      const isGap = token.text === ',' || token.text === ')';
      throw new Fault(
        isGap ? `Something is missing before "${token.text}".` : `"${token.text}" has no meaning here.`,
        span,
      );
    }
    this.#at++;
    if (token.kind === 'number') return { kind: 'number', name: token.text.replace(/\.$/, ''), span };
    if (token.kind === 'unresolved') return { kind: 'unresolved', name: token.text, span };
    if (token.kind === 'symbol') {
      const inner = this.#sum();
      this.#close(token);
      return inner.kind === 'call' ? { ...inner, span: this.#since(span) } : inner;
    }
    return this.#named(token, span);
  }

  #named(token: Token, span: Span): Syntax {
    const { text } = token;
    const next = this.#peek();
    const operand = (): Syntax => this.#nested(() => this.#primary());
    if (/^\\?pi$/i.test(text)) return { kind: 'pi', name: 'pi', span };
    if (GREEK.test(text)) return { kind: 'word', name: text.slice(1), span };
    if (text === '\\frac') return call('Div', [operand(), operand()], this.#since(span));
    if (text === '\\sqrt') return this.#root(span);
    if (/^\\(?:sin|cos|tan|cot)$/.test(text)) return call(text.slice(1), [this.#power()], this.#since(span));
    if (token.kind === 'word' && next?.text === '(' && (text.length > 2 || predicateNamed(text))) {
      return { kind: 'call', name: text, nameSpan: span, args: this.#arguments(), span: this.#since(span) };
    }
    const figure = FIGURE_SIGNS.get(text.length === 5 ? text.toLowerCase() : text);
    if (figure && next && (next.kind !== 'symbol' || next.text === '{'))
      return call(figure, [operand()], this.#since(span));
    if (next && (FIGURE_SIGNS.has(next.text) || next.text === 'major')) {
      const prefix = { m: 'MeasureOf', l: 'LengthOf', major: 'Major' }[text];
      if (typeof prefix === 'string') return call(prefix, [operand()], this.#since(span));
    }
    if (token.kind === 'command') throw new Fault(`"${text}" is not understood in a literal.`, span);
    return { kind: 'word', name: text.replace(/[{}]/g, ''), span };
  }

  #root(span: Span): Syntax {
    const degree = this.#peek()?.text === '[' ? this.#nested(() => this.#primary()) : undefined;
    const radicand = this.#nested(() => this.#primary());
    const whole = this.#since(span);
    if (!degree) return call('SqrtOf', [radicand], whole);
    return call('Pow', [radicand, call('Div', [{ kind: 'number', name: '1', span }, degree], whole)], whole);
  }

  #arguments(): Syntax[] {
    const opener = this.#take('(') as Token;
    const args: Syntax[] = [];
    if (this.#take(')')) return args;
    do args.push(this.#plainArgument() ?? this.#sum());
    while (this.#take(','));
    this.#close(opener);
    return args;
  }

  /** Most arguments are the name of a point, and need not pass through every level of arithmetic. */
  #plainArgument(): Syntax | undefined {
    const token = this.#peek();
    const after = this.#peek(1)?.text;
    if (token?.kind !== 'word' || token.text.length > 1 || (after !== ',' && after !== ')')) return undefined;
    this.#at++;
    return { kind: 'word', name: token.text, span: { from: token.from, to: token.to } };
  }

  #close(opener: Token): void {
    const closer = CLOSERS[opener.text] as string;
    if (this.#take(closer)) return;
    const found = this.#peek();
    if (!found) throw new Fault(`"${opener.text}" is never closed.`, opener, replacing(this.#end(), closer));
    if (found.kind !== 'symbol') throw this.#missingComma(found);
    throw new Fault(`Expected "${closer}" but found "${found.text}".`, found);
  }

  #missingComma(before: Token): Fault {
    const { to } = this.#since(before);
    return new Fault(`A comma is missing before "${before.text}".`, before, replacing({ from: to, to }, ','));
  }

  #skipDegrees(): void {
    for (const spelling of DEGREE_SIGNS) {
      if (this.#peek()?.text === spelling[0] && spelling.every((text, ahead) => this.#peek(ahead)?.text === text))
        this.#at += spelling.length;
    }
  }

  /** `5m` is five times m; `5 m` is five metres. */
  #skipUnit(): boolean {
    const first = this.#peek();
    if (!first || first.kind === 'symbol') return false;
    const isSpaced = this.#text[first.from - 1] === ' ';
    if (/^\\(?:text|mathrm)$/.test(first.text)) {
      while (this.#peek() && !this.#take('}')) this.#at++;
    } else if (UNIT.test(first.text) || (isSpaced && first.text === 'm' && this.#peek(-1)?.kind === 'number'))
      this.#at++;
    else if (/^(?:sq|square)$/.test(first.text) && UNIT.test(this.#peek(1)?.text ?? '')) this.#at += 2;
    else return false;
    if (!this.#take('²') && this.#take('^')) this.#primary();
    const span = this.#since(first);
    if (!/^deg/.test(first.text)) {
      const fix = this.#text.slice(0, span.from).trimEnd() + this.#text.slice(span.to);
      this.#warnings.push({
        severity: 'warning',
        message: `The unit "${this.#slice(span)}" is ignored, unless the problem has another too.`,
        span,
        fix,
        unit: this.#slice(span),
      });
    }
    return true;
  }

  #nested(read: () => Syntax): Syntax {
    if (++this.#depth > MAX_DEPTH)
      throw new Fault(`The literal nests more than ${MAX_DEPTH} deep.`, this.#peek() ?? this.#end());
    const syntax = read();
    this.#depth--;
    return syntax;
  }

  #peek(ahead = 0): Token | undefined {
    return this.#tokens[this.#at + ahead];
  }

  #take(text: string): Token | undefined {
    return this.#peek()?.text === text ? this.#tokens[this.#at++] : undefined;
  }

  #since({ from }: Span): Span {
    return { from, to: this.#peek(-1)?.to ?? from };
  }

  #end(): Span {
    const to = this.#tokens.at(-1)?.to ?? 0;
    return { from: to, to };
  }

  #slice({ from, to }: Span): string {
    return this.#text.slice(from, to);
  }
}

function isWhole(syntax: Syntax): boolean {
  return syntax.kind === 'number' && !syntax.name.includes('.');
}
