const QUOTED = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
const TOKEN = new RegExp(String.raw`${QUOTED}|[[\]{}():,]|[^\s[\]{}():,'"]+|\S`, 'gs');
const NUMPY_TYPE = new RegExp(String.raw`(${QUOTED})|,\s*dtype=[^)]*`, 'gs');
const WORDS: Record<string, string> = { None: 'null', nan: 'null', NaN: 'null', True: 'true', False: 'false' };
/** Before letters, `\t`, `\r`, `\f` and `\b` begin LaTeX's commands, and so does the `\n` of `\ne`, `\neq`, `\nu` and `\not`. */
const ESCAPE = /\\(?:([\\'"/])|u([\da-fA-F]{4})|x([\da-f]{2})|(n(?!(?:eq?|u|ot)(?![a-z]))|[tr](?![a-z])))/g;
const CONTROLS: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** Spreadsheets have no lists, so they hold one as JSON, or as Python or NumPy prints it. Other cells stay as they are. */
export function unpacked(cell: unknown): unknown {
  if (typeof cell !== 'string' || !/^\s*(?:\[.*\]|\{.*\}|\(['"].*\)|array\(\[.*\))\s*$/s.test(cell)) return cell;
  const tokens: string[] = cell.replace(NUMPY_TYPE, '$1').match(TOKEN) ?? [];
  // "[1 1/2, 2]" has commas, so its spaces divide nothing.
  const isSpaced = !tokens.includes(',');
  // `array([…])` is its list, and any other round brackets are a tuple's.
  const closers: string[] = [];
  let json = '';
  let hasValue = false;
  for (const [index, token] of tokens.entries()) {
    if (token === 'array' && tokens[index + 1] === '(') continue;
    const opens = '[{('.includes(token);
    const closes = ']})'.includes(token);
    const isPunctuation = closes || token === ',' || token === ':';
    // NumPy puts no commas between the items.
    if (hasValue && !isPunctuation) json += isSpaced ? ',' : ' ';
    if (opens) {
      const opener = tokens[index - 1] === 'array' ? '' : token === '{' ? '{' : '[';
      closers.push(opener && (opener === '{' ? '}' : ']'));
      json += opener;
    } else if (closes) json = (tokens[index - 1] === ',' ? json.slice(0, -1) : json) + closers.pop();
    else json += isPunctuation ? token : asJson(token);
    hasValue = closes || !(opens || isPunctuation);
  }
  try {
    return JSON.parse(json);
  } catch {
    return cell;
  }
}

function asJson(token: string): string {
  if (!/^['"]./s.test(token))
    return Object.hasOwn(WORDS, token) ? (WORDS[token] as string) : token.replace(/(?<=\d)\.$/, '');
  return JSON.stringify(
    token.slice(1, -1).replace(ESCAPE, (whole, sign?: string, wide?: string, narrow?: string, control = '') => {
      const code = wide ?? narrow;
      return sign ?? (code ? String.fromCharCode(Number.parseInt(code, 16)) : (CONTROLS[control] ?? whole));
    }),
  );
}
