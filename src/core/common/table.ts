import Papa from 'papaparse';

export type Cell = string | number | null;

export interface Table {
  caption: string;
  heads: string[];
  rows: Cell[][];
}

const LATEX_ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
};

/** Text that stays text inside a LaTeX document. */
export function escapeLatex(text: string): string {
  return text.replace(/[\\^~{}$&#_%]/g, (sign) => LATEX_ESCAPES[sign] ?? `\\${sign}`);
}

export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>$#|~&]/g, '\\$&');
}

const oneLine = (cell: Cell): string => String(cell ?? '').replace(/\s+/g, ' ');

/** Text on one line of Markdown, where it cannot start a list or a rule either. */
export function markdownLine(text: string): string {
  return escapeMarkdown(oneLine(text).trim()).replace(/^[-+=]|(?<=^\d+)[.)](?= |$)/, '\\$&');
}

/** A spreadsheet would run text that begins like a formula, so that gets an apostrophe. */
export function csvLine(cells: readonly Cell[]): string {
  const escapeFormulae = /^(?!-\d+(?:\.\d+)?$)(?:\s*[=+\-@]|[\t\r])/;
  // A spreadsheet in another locale splits at these.
  const quotes = (cell: unknown): boolean => /[;\t]/.test(String(cell));
  return `${Papa.unparse([[...cells]], { escapeFormulae, quotes })}\r\n`;
}

export function asMarkdownTable({ caption, heads, rows }: Table): string {
  const line = (cells: Cell[]): string => `| ${cells.map((cell) => escapeMarkdown(oneLine(cell))).join(' | ')} |`;
  return [
    `**${escapeMarkdown(oneLine(caption))}**`,
    '',
    line(heads),
    `|${'---|'.repeat(heads.length)}`,
    ...rows.map(line),
    '',
  ].join('\n');
}

export function asLatexTable({ caption, heads, rows }: Table): string {
  // The braces keep a leading [ or * from being read as part of the line break before it.
  const line = (cells: Cell[]): string => `    {}${cells.map((cell) => escapeLatex(oneLine(cell))).join(' & ')} \\\\`;
  return [
    '\\begin{table}',
    `  \\caption{${escapeLatex(oneLine(caption))}}`,
    `  \\begin{tabular}{l${'r'.repeat(heads.length - 1)}}`,
    ...['    \\hline', line(heads), '    \\hline', ...rows.map(line), '    \\hline'],
    '  \\end{tabular}',
    '\\end{table}',
    '',
  ].join('\n');
}
