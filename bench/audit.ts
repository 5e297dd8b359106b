import type { Figure } from './figure.ts';

export async function benchAudit(_data: string): Promise<Figure[]> {
  return [];
}
