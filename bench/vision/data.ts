import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Box } from '../../src/core/geometry/boxes.ts';
import type { Position } from '../../src/core/geometry/plane.ts';
import type { AnswerKey } from '../../src/core/grading/value.ts';
import type { Comparable } from '../../src/core/similarity/similarity.ts';
import { geometry3kCases, readJson } from '../solver/cases.ts';

const SPLITS = ['train', 'val', 'test'] as const;
const POINT_CLASS = '13';

export interface Case extends AnswerKey {
  id: string;
  split: 'train' | 'val';
  image: string;
  text: string;
  /** IMP-Geometry3K's annotation. */
  truth: Comparable;
  /** The PGDP5K diagrams that `geometry3k_ids.csv` pairs it with. */
  twins: { name: string; split: (typeof SPLITS)[number] }[];
}

export interface TestDiagram {
  name: string;
  image: string;
  points: Position[];
  texts: { kind: string; text: string; box: Box }[];
}

interface Annotation {
  point_positions: Record<string, [number, number]>;
  diagram_logic_forms: string[];
}

interface Symbols {
  width: number;
  height: number;
  symbols: { text_class: string; text_content: string | null; bbox: [number, number, number, number] }[];
}

function pgdpImage(data: string, split: string, name: string): string {
  return join(data, 'pgdp5k', 'images', split, `${name}.png`);
}

export function diagramCases(data: string): Case[] {
  const annotations = readJson<Record<string, Annotation>>(data, 'imp-geometry3k', 'diagram_logic_forms.json');
  const pairs = readFileSync(join(data, 'pgdp5k', 'geometry3k_ids.csv'), 'utf8')
    .trim()
    .split(/\s+/)
    .map((row) => row.split(','));
  return (['train', 'val'] as const).flatMap((folder) =>
    geometry3kCases(data, folder).map(({ id, text, key }): Case => {
      const { point_positions, diagram_logic_forms } = annotations[id] as Annotation;
      const names = pairs.flatMap(([name = '', paired]) => (paired === id ? [name] : []));
      return {
        id,
        split: folder,
        image: join(data, 'geometry3k', folder, id, 'img_diagram.png'),
        text,
        ...key,
        truth: {
          points: Object.entries(point_positions).map(([name, [x, y]]) => ({ name, x, y })),
          literals: diagram_logic_forms.map((text) => ({ text, origin: 'diagram' })),
        },
        twins: names.flatMap((name) =>
          SPLITS.filter((split) => existsSync(pgdpImage(data, split, name))).map((split) => ({ name, split })),
        ),
      };
    }),
  );
}

export function pgdpTestDiagrams(data: string): TestDiagram[] {
  return Object.entries(readJson<Record<string, Symbols>>(data, 'pgdp5k', 'text_content_gt.json'))
    .filter(([name]) => existsSync(pgdpImage(data, 'test', name)))
    .map(([name, { width, height, symbols }]) => {
      const rows = readFileSync(join(data, 'pgdp5k', 'labels', 'test', `${name}.txt`), 'utf8').split('\n');
      const corners = rows
        .map((row) => row.split(' '))
        .filter(([kind]) => kind === POINT_CLASS)
        .map((row) => row.map(Number));
      return {
        name,
        image: pgdpImage(data, 'test', name),
        points: corners.map(([, left = 0, top = 0, , , right = 0, bottom = 0]) => ({
          x: (width * (left + right)) / 2,
          y: (height * (top + bottom)) / 2,
        })),
        texts: symbols.flatMap(({ text_class: kind, text_content: text, bbox: [left, top, across, down] }) =>
          text === null ? [] : [{ kind, text, box: { left, top, right: left + across, bottom: top + down } }],
        ),
      };
    });
}
