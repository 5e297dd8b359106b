import type { Figure } from './figure.ts';

export async function benchDurability(_data: string): Promise<Figure[]> {
  return [];
}
