import { firstFew } from '../../../core/common/numbers.ts';
import type { TableCell } from '../../../core/runs/papers.ts';
import { describeProblems, modelsOfRun } from '../kind.ts';
import type { EvaluateConfig } from './plan.ts';

// Where evaluations that were started together stand in their table.

export function answererOf({ method, reasoner, imported }: EvaluateConfig): string {
  if (imported !== undefined) return `replies in ${imported}`;
  const names = {
    model: reasoner?.profile ?? '',
    solver: 'the solver',
    hybrid: `the solver, then ${reasoner?.profile}`,
  };
  return names[method.answerer];
}

export function plannedCell(config: EvaluateConfig): TableCell {
  return config.cell ?? { panel: config.method.mode, row: answererOf(config), column: config.given };
}

export function lineOf({ panel, row }: TableCell): string {
  return JSON.stringify([panel, row]);
}

/** In the order in which they were planned. Each line of each repeat has that order, also if some runs were removed. */
export function columnsOf(configs: EvaluateConfig[]): string[] {
  const lines = Map.groupBy(
    configs,
    (config) => `${lineOf(plannedCell(config))} ${modelsOfRun({ config })[0]?.[1].seed}`,
  );
  const columns: string[] = [];
  for (const line of [...lines.values()].sort((a, b) => b.length - a.length)) {
    const names = [...new Set(line.map((config) => plannedCell(config).column))];
    for (const [index, name] of names.entries()) {
      const next = names.slice(index).find((each) => columns.includes(each));
      if (next !== name) columns.splice(next === undefined ? columns.length : columns.indexOf(next), 0, name);
    }
  }
  return columns;
}

export function describeGrid(configs: [EvaluateConfig, ...EvaluateConfig[]]): string {
  const all = (nameOf: (config: EvaluateConfig) => string): string[] => [...new Set(configs.map(nameOf))];
  const [answerers, given] = [firstFew(all(answererOf)), firstFew(all(({ given }) => given))];
  const ofVariants = configs.find(({ side }) => side === 'variants');
  const problems = ofVariants ? `${describeProblems(ofVariants)} against the originals` : describeProblems(configs[0]);
  return `${problems}: ${answerers}; given ${given}; ${all(({ method }) => method.mode).join(' and ')}`;
}
