import Papa from 'papaparse';

export type Cell = string | number | null;

export interface Table {
  caption: string;
  heads: string[];
  rows: Cell[][];
  /** Tells the reader how to read the table. */
  note?: string;
  /** Its last column holds sentences. */
  isProse?: boolean;
}

const LATEX_ESCAPES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
};

/** What pdflatex cannot set as text. */
const MATH_SIGNS: Record<string, string> = {
  '∠': '\\angle',
  '△': '\\triangle',
  '⊙': '\\odot',
  '▱': '\\square',
  '⊥': '\\perp',
  '∥': '\\parallel',
  '≅': '\\cong',
  '∼': '\\sim',
  '√': '\\surd',
  π: '\\pi',
  '⌒': '\\frown',
  '−': '-',
  '≈': '\\approx',
  '≠': '\\ne',
  '±': '\\pm',
  τ: '\\tau',
  '≤': '\\le',
  '≥': '\\ge',
  '→': '\\to',
  '<': '<',
  '>': '>',
  '|': '|',
};

/** Text that stays text inside a LaTeX document. */
export function escapeLatex(text: string): string {
  return text
    .replace(/[\\^~{}$&#_%]/g, (sign) => LATEX_ESCAPES[sign] ?? `\\${sign}`)
    .replace(/[<>|]|[^\p{ASCII}]/gu, (sign) => (MATH_SIGNS[sign] ? `$${MATH_SIGNS[sign]}$` : sign));
}

export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>$#|~&]/g, '\\$&');
}

const oneLine = (cell: Cell): string => String(cell ?? '').replace(/[\s\p{Cc}]+/gu, ' ');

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

export function asMarkdownTable({ caption, heads, rows, note }: Table): string {
  const line = (cells: Cell[]): string => `| ${cells.map((cell) => escapeMarkdown(oneLine(cell))).join(' | ')} |`;
  return [
    `**${escapeMarkdown(oneLine(caption))}**`,
    '',
    line(heads),
    `|${'---|'.repeat(heads.length)}`,
    ...rows.map(line),
    ...(note ? ['', escapeMarkdown(note)] : []),
    '',
  ].join('\n');
}

export const LATEX_NEEDS = '% These tables need \\usepackage{graphicx}.\n';

/** One that is wider than the text is scaled down to fit. */
export function asLatexTable({ caption, heads, rows, note, isProse }: Table): string {
  const last = isProse ? `p{${heads.length > 2 ? 0.4 : 0.8}\\linewidth}` : 'r';
  // The braces keep a leading [ or * from being read as part of the line break before it.
  const line = (cells: Cell[]): string => `    {}${cells.map((cell) => escapeLatex(oneLine(cell))).join(' & ')} \\\\`;
  return [
    '\\begin{table}[htbp]',
    '  \\centering',
    `  \\caption{${escapeLatex(oneLine(note ? `${caption}. ${note}` : caption))}}`,
    '  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `  \\begin{tabular}{l${'r'.repeat(heads.length - 2)}${last}}`,
    ...['    \\hline', line(heads), '    \\hline', ...rows.map(line), '    \\hline'],
    '  \\end{tabular}}',
    '\\end{table}',
    '',
  ].join('\n');
}
