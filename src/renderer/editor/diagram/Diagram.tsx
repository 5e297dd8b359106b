import {
  Circle,
  CircleDot,
  EyeOff,
  Layers,
  type LucideIcon,
  Maximize,
  MousePointer2,
  Move,
  PaintBucket,
  Ruler,
  Slash,
  Spline,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { ToolName } from '../../../core/tools/tools.ts';
import { useComparison } from '../../state/comparison.ts';
import { useEditor } from '../../state/editor.ts';
import { usePreferences } from '../../state/preferences.ts';
import { CommandButton } from '../../widgets/CommandButton.tsx';
import { DiagramView } from './view.ts';

const TOOL_ICONS: Record<ToolName, LucideIcon> = {
  select: MousePointer2,
  point: CircleDot,
  line: Slash,
  circle: Circle,
  arc: Spline,
  region: PaintBucket,
  shift: Move,
};

export const Diagram = memo((): ReactNode => {
  const host = useRef<HTMLDivElement>(null);
  const zoomLabel = useRef<HTMLSpanElement>(null);
  const tool = useEditor((state) => state.tool);
  const bareImage = useEditor((state) => state.bareImage);
  const hasImage = useEditor((state) => Boolean(state.open?.problem.image));
  const overlay = usePreferences((state) => state.overlay);
  const isToScale = usePreferences((state) => state.toScale);

  useLayoutEffect(() => {
    const view = new DiagramView(host.current as HTMLElement, (zoom) =>
      zoomLabel.current?.replaceChildren(`${Math.round(100 * zoom)}%`),
    );
    return () => view.dispose();
  }, []);
  return (
    <div className={hasImage ? 'diagram' : 'diagram no-image'}>
      <div ref={host} className={`canvas tool-${tool}`} role="img" aria-label="Diagram" />
      <div className="toolbar tools" role="toolbar" aria-label="Tools" aria-orientation="vertical">
        {Object.entries(TOOL_ICONS).map(([name, icon]) => (
          <CommandButton key={name} name={`tool-${name}`} icon={icon} pressed={name === tool} />
        ))}
        <hr />
        <CommandButton name="overlay" icon={Layers} pressed={overlay} />
        <CommandButton name="to-scale" icon={Ruler} pressed={isToScale} />
        <CommandButton name="bare" icon={EyeOff} pressed={bareImage} />
        <hr />
        <CommandButton name="zoom-in" icon={ZoomIn} />
        <CommandButton name="zoom-out" icon={ZoomOut} />
        <CommandButton name="fit" icon={Maximize} />
        <span className="zoom" ref={zoomLabel} />
      </div>
      <div className="diagram-notes">
        {!hasImage && <span>This problem has no image.</span>}
        <OffsetNote />
        {overlay && <OverlayNote />}
      </div>
    </div>
  );
});

function OffsetNote(): ReactNode {
  const isDoubtful = useEditor((state) => state.open?.problem.flags.some(({ kind }) => kind === 'doubtful-offset'));
  return isDoubtful && <span>The keypoints may not sit on this image. Press G to drag them all at once.</span>;
}

function OverlayNote(): ReactNode {
  const reference = useComparison()?.reference;
  return (
    reference && (
      <span className="theirs">
        Dotted: {reference.name}
        {reference.content.points.length === 0 && ', which has no keypoints'}
      </span>
    )
  );
}
