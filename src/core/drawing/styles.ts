import type { Colour } from '../regions/shapes.ts';

/** Sizes are in pixels. */
export interface Style {
  typeface: 'serif' | 'sans';
  /** The size of the lettering, which all other sizes follow. */
  em: number;
  strokeWidth: number;
  strokeColour: string;
  markColour: string;
}

export const STYLES = {
  workbook: { typeface: 'sans', em: 27, strokeWidth: 2.8, strokeColour: '#0f6cb6', markColour: '#e0187e' },
  textbook: { typeface: 'serif', em: 30, strokeWidth: 2.6, strokeColour: '#1769aa', markColour: '#d6246e' },
  exam: { typeface: 'serif', em: 30, strokeWidth: 2.3, strokeColour: '#111111', markColour: '#111111' },
  worksheet: { typeface: 'sans', em: 27, strokeWidth: 2.3, strokeColour: '#222222', markColour: '#c62828' },
} as const satisfies Record<string, Style>;

export const TEXT_COLOUR = '#111111';

export const TINT_COLOURS: Record<Colour, string> = {
  red: '#f7c6c2',
  yellow: '#fdeebe',
  green: '#d0e7bf',
  blue: '#c0dbf1',
  purple: '#d9c8ea',
  grey: '#d4d4d4',
};
