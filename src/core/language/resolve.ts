import { count, withArticle } from '../common/numbers.ts';
import { applyPatches, Fault, replacing } from './fault.ts';
import { isPointName, splitPointNames } from './names.ts';
import {
  nameOfSlot,
  PREDICATES,
  type PredicateName,
  polygonWith,
  predicateNamed,
  type Slot,
  signatureOf,
} from './predicates.ts';
import { closestPredicate } from './spelling.ts';
import type { Syntax } from './syntax.ts';
import { type Call, type Diagnostic, isCall, type Span, type Term } from './term.ts';

type CallSyntax = Extract<Syntax, { kind: 'call' }>;

/** `Equals(Line(A,B), HypotenuseOf(…))` says which segment it is, not only how long. */
const ROLE_OF_PART: Partial<Record<PredicateName, PredicateName>> = {
  AltitudeOf: 'IsAltitudeOf',
  BaseOf: 'IsBaseOf',
  HypotenuseOf: 'IsHypotenuseOf',
  MedianOf: 'IsMedianOf',
};
const MEASURE_OF = { line: 'LengthOf', angle: 'MeasureOf', arc: 'MeasureOf' } as const;
const TRANSPARENT = new Set<PredicateName>(['Add', 'Mul', 'RatioOf']);

function make(name: PredicateName, args: Term[], span: Span): Call {
  return { kind: 'call', name, args, span };
}

function sortsOf(term: Term): Slot {
  if (term.kind === 'call') return PREDICATES[term.name].yields;
  return term.kind === 'point' || term.kind === 'label' ? [term.kind] : ['number'];
}

/** Gives each word its meaning by where it stands, and writes every dialect's short forms out. Throws a Fault. */
export class Resolver {
  readonly #text: string;
  readonly #warnings: Diagnostic[];

  constructor(text: string, warnings: Diagnostic[]) {
    this.#text = text;
    this.#warnings = warnings;
  }

  literal(syntax: Syntax): Call {
    const term = syntax.kind === 'call' ? this.#call(syntax) : undefined;
    if (isCall(term) && sortsOf(term)[0] !== 'number') return term;
    if (!term) throw new Fault('A literal begins with a predicate, as in Equals(x, 3).', syntax.span);
    const goal = replacing(syntax.span, `Find(${this.#slice(syntax.span)})`);
    throw new Fault('A quantity alone says nothing: put it in Equals or Find.', syntax.span, goal);
  }

  inSlot(syntax: Syntax, slot: Slot): Term {
    if (syntax.kind === 'unresolved') return { kind: 'unresolved', name: syntax.name, span: syntax.span };
    const resolved = syntax.kind === 'call' ? this.#call(syntax) : this.#leaf(syntax, slot);
    const term = isCall(resolved, 'Point') ? (resolved.args[0] as Term) : resolved;
    const sorts = sortsOf(term);
    if (term.kind === 'unresolved' || sorts.some((sort) => slot.includes(sort))) return term;
    const sort = sorts[0] as string;
    if (slot.includes('number') && sort in MEASURE_OF) return make(MEASURE_OF[sort as 'line'], [term], term.span);
    if (slot.includes('circle') && sort === 'point') return make('Circle', [term], term.span);
    if (slot[0] === 'angle' && (sort === 'point' || sort === 'label')) return make('Angle', [term], term.span);
    const wanted = withArticle(nameOfSlot(slot));
    throw new Fault(`Expected ${wanted}, but "${this.#slice(syntax.span)}" is ${withArticle(sort)}.`, syntax.span);
  }

  #leaf({ kind, name, span }: Syntax, slot: Slot): Term {
    if (kind === 'pi' && !slot.includes('point')) return { kind, name, span };
    if (kind === 'number') return { kind: slot.includes('label') ? 'label' : kind, name, span };
    const isTag = slot.includes('label') && (!slot.includes('point') || /^[a-z]$/.test(name));
    if (isTag) return { kind: 'label', name, span };
    if (slot.includes('point') && isPointName(name))
      return { kind: 'point', name: this.#slice(span).replace(/[{}]/g, ''), span };
    const points = joinedPoints({ kind: 'word', name, span });
    if (points?.length === 2 && (slot.includes('line') || slot.includes('number'))) {
      return this.#call({ kind: 'call', name: 'Line', nameSpan: span, args: points, span });
    }
    if (slot.includes('number')) return variables(name, span);
    if (slot.includes('line') && /^[a-z]$/.test(name)) return make('Line', [{ kind: 'label', name, span }], span);
    return { kind: 'point', name, span };
  }

  #call(syntax: CallSyntax): Term {
    const name = predicateNamed(syntax.name);
    if (!name) {
      const meant = closestPredicate(syntax.name);
      const message = `"${syntax.name}" is not a predicate.${meant ? ` Did you mean ${meant}?` : ''}`;
      throw new Fault(message, syntax.nameSpan, meant && replacing(syntax.nameSpan, meant));
    }
    return this.#shortForm(name, syntax) ?? this.#fit(name, syntax, syntax.args);
  }

  #shortForm(name: PredicateName, syntax: CallSyntax): Term | undefined {
    const { args, span } = syntax;
    const [first, second] = args;
    if (!first) return undefined;
    if (args.length === 1 && TRANSPARENT.has(name)) return this.inSlot(first, ['number']);
    if (name === 'UseTheorem') {
      const hint = { from: first.span.from, to: args.at(-1)?.span.to ?? first.span.to };
      return make(name, [{ kind: 'label', name: this.#slice(hint), span: hint }], span);
    }
    if (name === 'LengthOf' || name === 'MeasureOf') return this.#measure(name, syntax, first);
    if (name === 'Angle' && second && args.every((arg) => arg.kind === 'number')) {
      const label = args.map((arg) => arg.name).join('');
      this.#warn(`Read as angle ${label}.`, span, `Angle(${label})`);
      return make(name, [{ kind: 'label', name: label, span }], span);
    }
    if (name === 'Equals' && args.length === 2 && isCallTo(first, 'Line') && second?.kind === 'call') {
      const role = ROLE_OF_PART[predicateNamed(second.name) as PredicateName];
      if (role) return this.#fit(role, syntax, [first, ...second.args]);
    }
    if (name === 'AreaOf' && args.length === 1 && first.kind === 'call' && isCallTo(first, 'Add', 'Sub')) {
      return this.#call({
        ...first,
        args: first.args.map((shape) => ({ ...syntax, args: [shape], span: shape.span })),
        span,
      });
    }
    const joined = args.length === 1 ? joinedPoints(first) : null;
    return joined && formFor(name, joined.length)?.every((slot) => slot[0] === 'point')
      ? this.#fit(name, syntax, joined)
      : undefined;
  }

  #measure(name: 'LengthOf' | 'MeasureOf', syntax: CallSyntax, first: Syntax): Term | undefined {
    const { args, span } = syntax;
    const points = args.length > 1 ? args : joinedPoints(first);
    if (points?.every((point) => point.kind === 'word') && points.length <= 3) {
      const figure = points.length === 3 ? 'Angle' : name === 'LengthOf' ? 'Line' : 'Arc';
      return this.inSlot({ ...syntax, name: figure, args: points }, ['number']);
    }
    if (args.length > 1) return undefined;
    const inner = this.inSlot(first, ['number', 'line', 'angle', 'arc']);
    const [sort] = sortsOf(inner);
    if (sort === 'number' && inner.kind !== 'unresolved') return inner;
    const fitting = sort === 'line' || sort === 'angle' ? MEASURE_OF[sort] : name;
    if (fitting !== name)
      this.#warn(`${withArticle(sort as string).replace('a', 'A')} takes ${fitting}.`, syntax.nameSpan, fitting);
    return make(fitting, [inner], span);
  }

  #fit(name: PredicateName, syntax: CallSyntax, args: Syntax[]): Call {
    const { yields, forms } = PREDICATES[name];
    const isNamed = yields[0] !== 'statement' && forms[0]?.[0]?.[0] !== 'number';
    const isOpen = isNamed && args.length === 1 && args[0]?.kind === 'unresolved';
    const form = formFor(name, args.length) ?? (isOpen ? [['label'] as const] : undefined);
    // Two points are an angle that lacks its third, and not two lines.
    const lacksPoint = name === 'Angle' && args.length === 2 && args.every((arg) => /^[A-Z][\d']*$/.test(arg.name));
    if (form && !lacksPoint) {
      const terms = args.map((arg, index) => this.inSlot(arg, form[index] as Slot));
      return make(name, terms, syntax.span);
    }
    const meant = PREDICATES[name].symmetry === 'cycle' && args.length > 2 ? polygonWith(args.length) : undefined;
    const message = `Expected ${signatureOf(name)}, but found ${count(args.length, 'argument')}.`;
    throw new Fault(message, syntax.span, meant && replacing(syntax.nameSpan, meant));
  }

  #warn(message: string, span: Span, better: string): void {
    const fix = applyPatches(this.#text, [replacing(span, better)]);
    this.#warnings.push({ severity: 'warning', message, span, fix });
  }

  #slice({ from, to }: Span): string {
    return this.#text.slice(from, to);
  }
}

function formFor(name: PredicateName, length: number): readonly Slot[] | undefined {
  const { forms, repeats } = PREDICATES[name];
  const usual = forms[0] as readonly Slot[];
  if (repeats && length > usual.length)
    return Array.from({ length }, (_, index) => (usual[index] ?? usual.at(-1)) as Slot);
  return forms.find((form) => form.length === length);
}

function isCallTo(syntax: Syntax, ...names: PredicateName[]): boolean {
  return syntax.kind === 'call' && names.includes(predicateNamed(syntax.name) as PredicateName);
}

/** `ABC` as three words. */
function joinedPoints({ kind, name, span }: Syntax): Syntax[] | null {
  const names = kind === 'word' ? splitPointNames(name) : null;
  if (!names || names.length < 2 || name.length !== span.to - span.from) return null;
  let to = span.from;
  return names.map((each) => {
    to += each.length;
    return { kind: 'word', name: each, span: { from: to - each.length, to } };
  });
}

/** `xy` is a product; a longer word is one variable. */
function variables(name: string, span: Span): Term {
  if (!/^[a-z]{2}$/.test(name) || name === 'mu') return { kind: 'variable', name, span };
  const factors = [...name].map((letter): Term => ({ kind: 'variable', name: letter, span }));
  return make('Mul', factors, span);
}
