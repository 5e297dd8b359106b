import sharp from 'sharp';
import type { Files } from './studio.ts';

/** Where `triangle()` draws its corners, and how far the fixtures' stored positions are from there. */
export const CORNERS = { A: [40, 150], B: [200, 150], C: [40, 30] };
export const OFFSET = [38, 27];

export function picture(shapes: string, width = 240, height = 180): Promise<Buffer> {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <g fill="none" stroke="#06b" stroke-width="3">${shapes}</g></svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

/** On a transparent ground, like Geometry3K's. `mark` makes another picture of the same triangle. */
export function triangle(mark = 0): Promise<Buffer> {
  return picture(`<polygon points="${Object.values(CORNERS).join(' ')}"/><path d="M220 10v${mark}"/>`);
}

export const DATA = {
  problem_text: 'Find x.',
  choices: ['3', '4', '5', '5 \\sqrt { 2 }'],
  answer: 'C',
  precise_value: [3, 4, 5, 7.071],
  problem_type_graph: ['Triangle'],
  problem_type_goal: ['Length'],
  comment: 'kept',
};

export const LOGIC_FORM = {
  text_logic_form: ['Right(Triangle($))', 'Find(x)'],
  dissolved_text_logic_form: ['Right(Triangle(A,B,C))', 'Find(x)'],
  diagram_logic_form: ['Equals(LengthOf(Line(A, B)), 4)', '', 'Equals(LengthOf(Line(B, C)), x)'],
  line_instances: ['AB', 'BC', 'AC', ''],
  point_positions: { A: [2, 123], B: [162, 123], C: [2, 3] },
  circle_instances: [''],
};

export async function geometry3kProblem(split: string, id: number, mark = id): Promise<Files> {
  return {
    [`${split}/${id}/data.json`]: { ...DATA, id, data_type: split },
    // Python writes whole numbers with a decimal point.
    [`${split}/${id}/logic_form.json`]: JSON.stringify(LOGIC_FORM).replace('[162,123]', '[162.0, 123.0]'),
    [`${split}/${id}/img_diagram.png`]: await triangle(mark),
    [`${split}/${id}/img_diagram_point.png`]: await triangle(100),
  };
}

export async function geometry3k(): Promise<Files> {
  return {
    ...(await geometry3kProblem('train', 2)),
    ...(await geometry3kProblem('train', 10)),
    ...(await geometry3kProblem('val', 20)),
  };
}

export const PGPS9K_RECORD = {
  diagram: 'img_1.png',
  text: 'If AC = 3, find x.',
  parsing_stru_seqs: ['line A D B', 'line B C', 'line A C'],
  parsing_sem_seqs: ['AB \\perp AC on A', 'AD = DB = 2', 'BC = x'],
  expression: 'Sum N1 N1 V0 Gougu N0 V0 N2 Get x',
  answer: '5.000',
  type: 'Right Triangle ',
  page: '12',
  choices: [3, 4, 5, 7.071],
};

export async function pgps9k(): Promise<Files> {
  const records = { prob_1: PGPS9K_RECORD, prob_2: { ...PGPS9K_RECORD, diagram: 'img_2.png' } };
  return {
    'PGPS9K/test.json': JSON.stringify(records, null, 1).replaceAll('   4,', '   4.0,'),
    'Diagram/img_1.png': await triangle(1),
    'Diagram/img_2.png': await triangle(9),
  };
}

export function jsonl(...records: (object | string)[]): string {
  return records.map((record) => `${typeof record === 'string' ? record : JSON.stringify(record)}\n`).join('');
}

export function mapPaths(files: Files, rename: (path: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [rename(path), content]));
}

/** Inter-GPS's combined files are made anew by each export. */
export function withoutCombinedForms(tree: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(tree).filter(([path]) => !path.startsWith('logic_forms/')));
}
