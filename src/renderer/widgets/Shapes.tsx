import { createElement, type ReactNode } from 'react';
import type { Picture } from '../../core/drawing/picture.ts';
import type { Shape } from '../../core/overlay/pen.ts';
import { svgElements } from '../../core/overlay/svg.ts';

const inCamelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** The content of an `svg` element. `href` is the address of the image, if a shape is one. */
export function Shapes({ shapes, href }: { shapes: readonly Shape[]; href?: string }): ReactNode {
  return svgElements(shapes, href).map(({ tag, attributes, text }, key) => {
    const props = Object.entries(attributes).map(([name, value]) => [inCamelCase(name), value]);
    return createElement(tag, { key, ...Object.fromEntries(props) }, text);
  });
}

export function PictureView({ picture, label }: { picture: Picture; label: string }): ReactNode {
  const { shapes, left, top, width, height } = picture;
  return (
    <svg viewBox={[left, top, width, height].join(' ')} role="img" aria-label={label}>
      <Shapes shapes={shapes} />
    </svg>
  );
}
