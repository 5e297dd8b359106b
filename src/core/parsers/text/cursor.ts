import { getOrInsert } from '../../common/lists.ts';
import { Descriptions } from './descriptions.ts';
import type { Motion, Phrase } from './phrase.ts';
import type { TextToken } from './tokens.ts';
import type { Units } from './units.ts';

/** Reads something at the cursor, or returns undefined. */
export type Rule<Value> = (cursor: Cursor) => Value | undefined;

const MAX_DEPTH = 60;
/** With this bound on every repetition, and each rule run once at each place, parsing takes linear time. */
export const MAX_ITEMS = 12;

/** A place in the tokens, with backtracking. */
export class Cursor {
  readonly tokens: readonly TextToken[];
  readonly units: Units;
  readonly descriptions = new Descriptions();
  at = 0;
  /** The literals of the clauses so far. */
  readonly said = new Set<string>();
  /** The last fold, turn or shift that was read. */
  motion: Motion | undefined;
  #topic: Phrase | undefined;
  #depth = 0;
  readonly #words: ReadonlySet<string>;
  readonly #matched = new Set<TextToken | undefined>();
  #results = new Map<Rule<unknown>, Map<number, { value: unknown; end: number }>>();

  constructor(tokens: readonly TextToken[], units: Units) {
    this.tokens = tokens;
    this.units = units;
    this.#words = new Set(tokens.map(({ text }) => text));
  }

  /** The shape that the clause before was about: in "In △ABC, BD is a median", whose median BD is. */
  get topic(): Phrase | undefined {
    return this.#topic;
  }

  set topic(topic: Phrase | undefined) {
    this.#topic = topic;
    this.#results.clear();
  }

  peek(ahead = 0): TextToken | undefined {
    return this.tokens[this.at + ahead];
  }

  /** Whether one of the wordings comes next. A wording may be several words. */
  sees(...wordings: readonly string[]): boolean {
    return wordings.some((wording) => this.#lengthOf(wording) > 0);
  }

  /** Passes over the first of the wordings that comes next, and returns it. */
  take(...wordings: readonly string[]): string | undefined {
    const found = wordings.find((wording) => this.#lengthOf(wording) > 0);
    for (let left = found ? this.#lengthOf(found) : 0; left > 0; left--) this.match();
    return found;
  }

  /** Passes over a word that the grammar knows in this place. */
  match(): void {
    this.#matched.add(this.tokens[this.at++]);
  }

  hasMatched(token: TextToken): boolean {
    return this.#matched.has(token);
  }

  /** Whether the word stands anywhere in the text. */
  mentions(word: string): boolean {
    return this.#words.has(word);
  }

  takeKind(kind: TextToken['kind']): TextToken | undefined {
    return this.peek()?.kind === kind ? this.tokens[this.at++] : undefined;
  }

  /** Passes over a word that the table has, and returns its entry. */
  takeFrom<Entry>(table: Readonly<Record<string, Entry>>): Entry | undefined {
    const word = this.take(...Object.keys(table));
    return word === undefined ? undefined : table[word];
  }

  /** Passes over any number of these words. */
  skip(...wordings: readonly string[]): void {
    for (let count = 0; count < MAX_ITEMS && this.take(...wordings); count++);
  }

  /** Stays in place if the rule fails. For rules that are made on the spot; `read` is for the named ones. */
  attempt<Value>(rule: Rule<Value>): Value | undefined {
    if (this.#depth >= MAX_DEPTH) return undefined;
    const from = this.at;
    this.#depth++;
    const value = rule(this);
    this.#depth--;
    if (value === undefined) this.at = from;
    return value;
  }

  /** The first of the rules that fits. Results are remembered, and must not be changed. */
  read<Value>(...rules: Rule<Value>[]): Value | undefined {
    for (const rule of rules) {
      const known = getOrInsert(this.#results, rule, () => new Map());
      const from = this.at;
      const result = getOrInsert(known, from, () => ({ value: this.attempt(rule), end: this.at }));
      this.at = result.end;
      if (result.value !== undefined) return result.value as Value;
    }
    return undefined;
  }

  /** One of the wordings and then the rule, or else it stays in place. */
  readAfter<Value>(wordings: readonly string[], rule: Rule<Value>): Value | undefined {
    return this.attempt(() => (this.take(...wordings) ? this.read(rule) : undefined));
  }

  /** The rule once, and again after each separator. Empty if it does not fit at all. */
  separated<Value>(rule: Rule<Value>, ...separators: readonly string[]): Value[] {
    const first = this.read(rule);
    return first === undefined ? [] : [first, ...this.repeat(() => this.readAfter(separators, rule))];
  }

  /** As many times as the rule fits. */
  repeat<Value>(rule: Rule<Value>): Value[] {
    const values: Value[] = [];
    while (values.length < MAX_ITEMS) {
      const value = this.attempt(rule);
      if (value === undefined) break;
      values.push(value);
    }
    return values;
  }

  #lengthOf(wording: string): number {
    const first = this.peek();
    if (!first || first.kind === 'name' || first.kind === 'unit' || !wording.startsWith(first.text)) return 0;
    const words = wording.split(' ');
    return words.every((word, ahead) => this.peek(ahead)?.text === word) ? words.length : 0;
  }
}
