import type { Planes } from './picture.ts';

/** The two trained networks, passed in so that this code needs no runtime of its own. See `training/`. */
export interface Networks {
  /** Logits and box extents, as `training/detector/vocabulary.py` lays them out. */
  detect(darkness: Planes): Promise<Record<'fine' | 'centres' | 'extents' | 'variants', Float32Array>>;
  /** Log-probabilities over the alphabet, frame after frame. */
  read(strip: Planes): Promise<Float32Array>;
}
