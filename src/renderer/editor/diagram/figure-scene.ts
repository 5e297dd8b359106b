import { boxAround, cornersOfBox } from '../../../core/geometry/boxes.ts';
import { type Drawing, drawingOf } from '../../../core/geometry/drawing.ts';
import { fitted, type Size, type Viewport } from '../../../core/tools/viewport.ts';
import type { OpenProblem } from '../../../engine/review/open-problem.ts';
import { loadedPicture } from '../../state/pictures.ts';
import type { Scene } from './layer.ts';
import { drawFigure, drawOverlay, drawPicture } from './scene.ts';

/** Shows the whole image and every keypoint, also those that lie off it. */
export function wholeView(
  { problem: { image }, formalization }: Pick<OpenProblem, 'problem' | 'formalization'>,
  size: Size,
): Viewport {
  const { circles, points } = drawingOf(formalization);
  const boxes = image
    ? [{ left: 0, top: 0, right: image.width, bottom: image.height }]
    : circles.map(({ center, radius }) => boxAround(center, radius));
  return fitted([...boxes.flatMap(cornersOfBox), ...points.values()], size);
}

/** The image with what is drawn over it. */
export function figureScene(
  { problem: { image } }: Pick<OpenProblem, 'problem'>,
  viewport: Viewport,
  drawing?: Drawing,
  overlay?: Drawing,
): Scene {
  const picture = loadedPicture(image?.hash);
  return {
    viewport,
    content: [image, Boolean(picture), drawing, overlay],
    draw(pen) {
      if (image) drawPicture(pen, picture, image);
      if (overlay) drawOverlay(pen, overlay);
      if (drawing) drawFigure(pen, drawing);
    },
  };
}
