import dagre from '@dagrejs/dagre';
import type { Position } from '../../geometry/plane.ts';
import type { ProofStep, Statement } from '../verdict.ts';

const CHARACTER_PX = 8;
const WIDEST_PX = 340;
const LINE_PX = 24;
const ARROW_PX = 10;

export interface GraphNode extends Position {
  id: string;
  kind: 'given' | 'figure' | 'derived' | 'goal';
  caption: string;
  statement: Statement;
  width: number;
  height: number;
}

export interface GraphLayout {
  width: number;
  height: number;
  nodes: GraphNode[];
  edges: { from: string; to: string; path: Position[] }[];
}

/** Givens at the top, the last conclusion at the bottom. A node's position is its centre. */
export function layOut(proof: ProofStep[]): GraphLayout {
  const graph = new dagre.graphlib.Graph()
    .setGraph({ nodesep: 22, ranksep: 48, marginx: 12, marginy: 12 })
    .setDefaultEdgeLabel(() => ({}));
  const add = (id: string, kind: GraphNode['kind'], caption: string, statement: Statement): void => {
    const length = CHARACTER_PX * statement.text.length * 1.1;
    const width = Math.min(WIDEST_PX, Math.max(length, 6.5 * caption.length)) + 28;
    const height = 26 + LINE_PX * Math.ceil(length / WIDEST_PX) + (statement.latex.includes('\\frac') ? 8 : 0);
    graph.setNode(id, { id, kind, caption, statement, width, height });
  };
  for (const { number, theorem, premises, conclusion } of proof) {
    add(`step ${number}`, number === proof.length ? 'goal' : 'derived', `${number}. ${theorem}`, conclusion);
    for (const premise of premises) {
      const id = premise.step === undefined ? `given ${premise.text}` : `step ${premise.step}`;
      const kind = premise.literal === undefined ? 'figure' : 'given';
      if (premise.step === undefined) add(id, kind, kind === 'given' ? 'Given' : 'In the figure', premise);
      graph.setEdge(id, `step ${number}`);
    }
  }
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const nodes = graph.nodes().map((id) => graph.node(id) as GraphNode);
  const rows = [...Map.groupBy(nodes, ({ y }) => y)].map(([y, own]) => ({
    y,
    reach: Math.max(...own.map((node) => node.height)) / 2,
  }));
  return {
    width,
    height,
    nodes,
    edges: graph.edges().map((edge) => ({
      from: edge.v,
      to: edge.w,
      path: route(graph.node(edge.v) as GraphNode, graph.node(edge.w) as GraphNode, graph.edge(edge).points, rows),
    })),
  };
}

/** Straight down through each row, where the layout has kept a gap for it, and slanting only between rows. */
function route(from: GraphNode, to: GraphNode, points: Position[], rows: { y: number; reach: number }[]): Position[] {
  const reachAt = (y: number): number | undefined => rows.find((row) => row.y === y)?.reach;
  const crossings = points.slice(1, -1).flatMap(({ x, y }) => {
    const reach = reachAt(y);
    return reach === undefined
      ? []
      : [
          { x, y: y - reach },
          { x, y: y + reach },
        ];
  });
  const towards = (node: GraphNode, { x }: Position): number =>
    node.x + Math.max(-1, Math.min(1, (x - node.x) / 300)) * (node.width / 2 - 12);
  const [start, end] = [towards(from, crossings[0] ?? to), towards(to, crossings.at(-1) ?? from)];
  return [
    { x: start, y: from.y + from.height / 2 },
    { x: start, y: from.y + (reachAt(from.y) ?? 0) },
    ...crossings,
    { x: end, y: to.y - (reachAt(to.y) ?? 0) - ARROW_PX },
    { x: end, y: to.y - to.height / 2 },
  ];
}
