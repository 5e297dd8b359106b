import type { Drawing } from '../../../core/geometry/drawing.ts';
import { withNames } from '../../../core/overlay/names.ts';
import { drawFigure, drawOverlay, drawPicture, extentOf } from '../../../core/overlay/scene.ts';
import { fitted, type Size, type Viewport } from '../../../core/tools/viewport.ts';
import type { OpenProblem } from '../../../engine/review/open-problem.ts';
import { loadedPicture } from '../../state/pictures.ts';
import type { Scene } from './layer.ts';

export function wholeView(
  { problem, formalization }: Pick<OpenProblem, 'problem' | 'formalization'>,
  size: Size,
): Viewport {
  return fitted(extentOf(problem.image, formalization), size);
}

/** The image with what is drawn over it. */
export function figureScene(
  { problem: { image }, printed }: Pick<OpenProblem, 'problem' | 'printed'>,
  viewport: Viewport,
  drawing?: Drawing,
  overlay?: Drawing,
): Scene {
  const picture = loadedPicture(image?.hash);
  return {
    viewport,
    picture,
    content: [image, Boolean(picture), printed, drawing, overlay],
    draw(pen) {
      const surroundings = { zoom: viewport.zoom, printed };
      const ours = drawing && withNames(drawing, surroundings);
      if (image) drawPicture(pen, image);
      if (overlay) drawOverlay(pen, withNames(overlay, { ...surroundings, beside: ours }));
      if (ours) drawFigure(pen, ours);
    },
  };
}
