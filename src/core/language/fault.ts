import type { Span } from './term.ts';

/** Replaces a span of the literal. */
export interface Patch extends Span {
  insert: string;
}

/** Why a literal cannot be read. Not an Error: typing throws one on most keystrokes, and a stack trace is slow. */
export class Fault {
  readonly message: string;
  readonly span: Span;
  readonly patch: Patch | undefined;

  constructor(message: string, { from, to }: Span, patch?: Patch) {
    this.message = message;
    this.span = { from, to };
    this.patch = patch;
  }
}

export function replacing({ from, to }: Span, insert: string): Patch {
  return { from, to, insert };
}

export function applyPatches(text: string, patches: readonly Patch[]): string {
  return patches
    .toSorted((a, b) => b.from - a.from)
    .reduce((patched, { from, to, insert }) => patched.slice(0, from) + insert + patched.slice(to), text);
}
