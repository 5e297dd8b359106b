// A reader of literals of its own, so that measuring a key shares no code with the solver.

/** A call such as `Line(A, B)`, an operation, or a number or name, which has no `args`. */
export interface Node {
  name: string;
  args?: Node[];
}

const OPERATORS: Record<string, string> = { '+': 'Add', '-': 'Sub', '*': 'Mul', '/': 'Div' };

export function readLiteral(text: string): Node {
  const plain = text
    .replace(/\bangle[ _]?(\w+)/g, 'Angle($1)')
    .replace(/\^\s*\{?\s*\\circ\s*\}?|°|\\left|\\right/g, '')
    .replace(/\\cdot|\\times/g, '*');
  const tokens = plain.match(/\d*\.?\d+|\\[a-z]+|[A-Za-z]\w*'*|\S/g) ?? [];
  let at = 0;
  const take = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[at] ?? '') ? tokens[at++] : undefined;
  const of = (name: string, ...args: Node[]): Node => ({ name, args });
  const sum = (): Node => {
    let node = take('-') ? of('Sub', { name: '0' }, product()) : product();
    for (let sign = take('+', '-'); sign; sign = take('+', '-')) node = of(OPERATORS[sign] as string, node, product());
    return node;
  };
  const product = (): Node => {
    let node = power();
    while (/^[*/({\w\\.]/.test(tokens[at] ?? '')) node = of(OPERATORS[take('*', '/') ?? '*'] as string, node, power());
    return node;
  };
  const power = (): Node => {
    const base = factor();
    return take('^') ? of('Pow', base, factor()) : base;
  };
  const factor = (): Node => {
    const name = tokens[at++] ?? '';
    if (name === '(' || name === '{') {
      const inner = sum();
      at++;
      return inner;
    }
    if (name === '\\frac') return of('Div', factor(), factor());
    if (name === '\\sqrt' || name === 'sqrt') return of('SqrtOf', factor());
    if (name === '\\pi' || name === 'pi') return { name: String(Math.PI) };
    if (!/^[A-Z][a-z]/.test(name) || !take('(')) return { name: name.replace('\\', '') };
    const args = [sum()];
    while (take(',')) args.push(sum());
    at++;
    return { name, args };
  };
  return sum();
}

export function nodesIn(node: Node): Node[] {
  return [node, ...(node.args ?? []).flatMap(nodesIn)];
}
