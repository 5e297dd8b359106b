import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { Report } from '../../engine/datasets/formats/report.ts';

const SHOWN = 200;

/** What a new version of the source changes, problem by problem. */
export function SourceDifferences({ reports }: { reports: Report[] }): ReactNode {
  const changed = reports.filter(({ differences }) => differences);
  return (
    changed.length > 0 && (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      <section className="source-differences" aria-label="Differences" tabIndex={0}>
        {changed.slice(0, SHOWN).map(({ file, id, kind, severity, message, differences = [] }) => (
          <div key={`${file} ${id}`}>
            <div className="row">
              <strong>{id}</strong>
              <span className={`badge ${severity}`}>{kind}</span>
              <span className="muted clipped" title={message}>
                {message}
              </span>
            </div>
            <pre>{differences.join('\n')}</pre>
          </div>
        ))}
        {changed.length > SHOWN && (
          <p className="hint">{`${count(changed.length - SHOWN, 'more problem')}. "geoform import --update --preview" lists them.`}</p>
        )}
      </section>
    )
  );
}
