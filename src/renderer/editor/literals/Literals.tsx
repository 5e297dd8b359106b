import { ScanLine, Sigma, WandSparkles } from 'lucide-react';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { LiteralOrigin } from '../../../core/problem/formalization.ts';
import { useEditor, workingOf } from '../../state/editor.ts';
import { usePreferences } from '../../state/preferences.ts';
import { CommandButton } from '../../widgets/CommandButton.tsx';
import { mountEditor } from './editor.ts';

export const Literals = memo((): ReactNode => {
  const readings = usePreferences((state) => state.readings);
  return (
    <div className="literals">
      <Section origin="text" label="Literals of the question">
        <CommandButton name="propose" icon={WandSparkles} className="link">
          Formalize
        </CommandButton>
        <CommandButton name="readings" icon={Sigma} pressed={readings} />
      </Section>
      <Section origin="diagram" label="Literals of the diagram">
        <CommandButton name="panel-detect" icon={ScanLine} className="link">
          Detect
        </CommandButton>
      </Section>
    </div>
  );
});

function Section({
  origin,
  label,
  children,
}: {
  origin: LiteralOrigin;
  label: string;
  children: ReactNode;
}): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const amount = useEditor((state) => workingOf(state).literals.filter((literal) => literal.origin === origin).length);
  useLayoutEffect(() => mountEditor(host.current as HTMLElement, origin, label), [origin, label]);
  return (
    <section>
      <div className="row">
        <h3>{label}</h3>
        <span className="muted grow">{amount}</span>
        {children}
      </div>
      <div className="editor" ref={host} />
    </section>
  );
}
