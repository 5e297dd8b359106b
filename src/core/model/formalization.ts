import { z } from 'zod';

/** A named point, in pixels of the upright image with the origin at the top left. */
export const keypointSchema = z.object({ name: z.string().min(1), x: z.number(), y: z.number() });
export type Keypoint = z.infer<typeof keypointSchema>;

/** Stored as typed, even when it does not parse. `origin` decides which field an export writes it to. */
export const literalSchema = z.object({ text: z.string(), origin: z.enum(['text', 'diagram']) });
export type Literal = z.infer<typeof literalSchema>;

/** Concentric circles share a centre. Without a `radius` (pixels), the points that lie on the circle give it. */
export const circleSchema = z.object({ center: z.string(), radius: z.number().positive().optional() });
export type Circle = z.infer<typeof circleSchema>;

/** Runs clockwise on the image from `from` to `to`. */
export const arcSchema = z.object({ center: z.string(), from: z.string(), to: z.string() });
export type Arc = z.infer<typeof arcSchema>;

export const formalizationSchema = z.object({
  /** A point whose position is unknown is left out; lines and literals may still name it. */
  points: z.array(keypointSchema),
  lines: z.array(z.tuple([z.string(), z.string()])),
  circles: z.array(circleSchema),
  arcs: z.array(arcSchema),
  literals: z.array(literalSchema),
  /** Image pixels minus the source file's coordinates. Moving all points at once corrects it. */
  offset: z.tuple([z.number(), z.number()]),
});
export type Formalization = z.infer<typeof formalizationSchema>;

/** As imported; never changed. */
export const SOURCE = 'source';
/** The annotator's. It reads as `source` until the first edit. */
export const WORKING = 'working';

export function emptyFormalization(): Formalization {
  return { points: [], lines: [], circles: [], arcs: [], literals: [], offset: [0, 0] };
}

export function literalTexts(formalization: Formalization): string[] {
  return formalization.literals.map((literal) => literal.text);
}
