import type { Figure } from './figure.ts';

export async function benchDiagramParser(_data: string): Promise<Figure[]> {
  return [];
}
