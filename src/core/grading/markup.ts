const STYLE =
  /\\(?:boxed|fbox|boldsymbol|bm|math(?:bf|rm|it|sf)|text(?:bf|rm|it|normal)?|mbox|operatorname|underline|emph)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/g;
const LAYOUT =
  /\\(?:left|right|displaystyle|bf|rm|it|sf|[lL]arge|[bB]igg?|q?quad|(?:begin|end)\{\w+\*?\})(?![a-z])|\\[,;:! ]|[~&`]/g;
const STYLE_DEPTH = 3;

/** The words and mathematics of a statement, without Markdown, math delimiters and LaTeX's fonts and spacing. */
export function withoutMarkup(statement: string): string {
  let text = statement.replace(/\\\\(?=[a-z]{2})/g, '\\').replaceAll('\\\\', '; ');
  for (let depth = 0; depth < STYLE_DEPTH; depth++) text = text.replace(STYLE, ' $1 ');
  return text
    .replace(/(?<=\d)(?:\\,|,\\!)(?=\d{3}(?!\d))/g, '')
    .replace(LAYOUT, ' ')
    .replace(/(?<=[\d)])\*\*(?=\d)/g, '^')
    .replace(/\\[()[\]$]|\$|\*{2,}|__|^\s*(?:#+|>)|(?<=^|\s)[*_](?=\w)|(?<=\w)[*_](?=$|[\s.])/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

export function sameWording(first: string, second: string): boolean {
  const [a, b] = [first, second].map((text) =>
    withoutMarkup(text)
      .replace(/[\s{}]|\.$/g, '')
      .toLowerCase(),
  );
  return a !== '' && a === b;
}
