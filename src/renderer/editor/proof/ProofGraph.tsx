import { type ReactNode, useMemo, useState } from 'react';
import { PICTURE_FORMATS, type PictureFormat } from '../../../core/common/chart.ts';
import { layOut } from '../../../core/solver/proof/graph-layout.ts';
import type { ProofStep } from '../../../core/solver/verdict.ts';
import { api } from '../../state/api.ts';
import { useEditor } from '../../state/editor.ts';
import { notifyError } from '../../state/overlays.ts';
import { useVerdict } from '../../state/verdict.ts';
import { Button, LinkButton } from '../../widgets/Buttons.tsx';
import { downloadBase64 } from '../../widgets/download.ts';
import { Formula } from '../../widgets/Formula.tsx';
import { Modal } from '../../widgets/Modal.tsx';

export function ProofGraph(): ReactNode {
  const proof = useVerdict((state) => state.result?.verdict.proof);
  return (
    <Modal title="The proof as a graph" size="full">
      {proof?.length ? (
        <>
          <fieldset className="row" aria-label="Export">
            <span className="muted">Export</span>
            {PICTURE_FORMATS.map((format) => (
              <LinkButton key={format} onClick={() => save(proof, format)}>
                {format.toUpperCase()}
              </LinkButton>
            ))}
          </fieldset>
          <Graph proof={proof} />
        </>
      ) : (
        <p className="panel-note">This problem has no proof yet. The verdict says what is missing.</p>
      )}
    </Modal>
  );
}

function save(proof: ProofStep[], format: PictureFormat): void {
  const name = `proof-${useEditor.getState().open?.problem.id}.${format}`;
  api.runs.proofGraph.mutate({ proof, format }).then((picture) => downloadBase64(name, picture), notifyError);
}

function Graph({ proof }: { proof: ProofStep[] }): ReactNode {
  const { width, height, nodes, edges } = useMemo(() => layOut(proof), [proof]);
  const [pointed, setPointed] = useState<string>();
  return (
    <div className="graph-scroller">
      <div className="graph" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <path d="M0 0L8 4L0 8z" fill="context-stroke" />
          </marker>
          {edges.map(({ from, to, path }) => (
            <polyline
              key={`${from} ${to}`}
              className={from === pointed || to === pointed ? 'lit' : undefined}
              points={path.map(({ x, y }) => `${x},${y}`).join(' ')}
              markerEnd="url(#arrowhead)"
            />
          ))}
        </svg>
        {nodes.map(({ id, kind, caption, statement, x, y, ...size }) => (
          <Button
            key={id}
            className={`graph-node ${kind}`}
            style={{ left: x - size.width / 2, top: y - size.height / 2, width: size.width, minHeight: size.height }}
            onMouseEnter={() => setPointed(id)}
            onFocus={() => setPointed(id)}
          >
            <small>{caption}</small>
            <Formula latex={statement.latex} text={statement.text} />
          </Button>
        ))}
      </div>
    </div>
  );
}
