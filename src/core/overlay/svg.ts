import type { Ink, Shape } from './pen.ts';

/** An element of SVG. It is no markup, so a name stays text wherever it goes. */
export interface SvgElement {
  tag: 'path' | 'circle' | 'text' | 'image';
  attributes: Record<string, string | number>;
  text?: string;
}

/** `href` is the picture's address. */
export function svgElements(shapes: readonly Shape[], href: string | undefined): SvgElement[] {
  return shapes.flatMap((shape): SvgElement | [] => {
    if (shape.kind === 'path') return { tag: 'path', attributes: { d: shape.data, ...paintOf(shape.ink) } };
    const { x, y } = shape;
    if (shape.kind === 'dot')
      return { tag: 'circle', attributes: { cx: x, cy: y, r: shape.radius, ...paintOf(shape.ink) } };
    if (shape.kind === 'picture')
      return href ? { tag: 'image', attributes: { x, y, width: shape.width, height: shape.height, href } } : [];
    const font = { 'font-size': shape.size, 'font-weight': 700, 'text-anchor': 'middle', dy: 0.36 * shape.size };
    const halo = { stroke: '#fff', 'stroke-width': 3, 'paint-order': 'stroke' };
    return { tag: 'text', attributes: { x, y, fill: shape.fill, ...font, ...halo }, text: shape.text };
  });
}

function paintOf({
  fill = 'none',
  fillRule,
  stroke,
  strokeWidth,
  strokeDashArray,
  opacity,
}: Ink): SvgElement['attributes'] {
  return {
    fill,
    ...(stroke && { stroke, 'stroke-width': strokeWidth ?? 1, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }),
    ...(strokeDashArray && { 'stroke-dasharray': strokeDashArray.join(' ') }),
    ...(fillRule && { 'fill-rule': fillRule }),
    ...(opacity !== undefined && { opacity }),
  };
}
