import type { ReactNode } from 'react';
import { joinPages } from '../../core/common/lists.ts';
import { RESULT_FORMAT_NAMES, RESULT_FORMATS } from '../../core/runs/evaluation/settings.ts';
import type { Page } from '../../engine/runs/export.ts';
import { api } from '../state/api.ts';
import { notifyError } from '../state/overlays.ts';
import { download } from '../widgets/download.ts';

export function ExportButtons({ label, runs }: { label: string; runs: number[] }): ReactNode {
  const name = runs.length > 1 ? `runs-${runs[0]}-${runs.at(-1)}` : `run-${runs[0]}`;
  return (
    <fieldset className="row" aria-label={label}>
      <span className="muted">{label}</span>
      {RESULT_FORMAT_NAMES.map((format) => (
        <button
          key={format}
          type="button"
          className="link"
          onClick={() =>
            joinPages<Page>((from) => api.runs.export.query({ runs, format, from })).then(
              (text) => download(`${name}.${RESULT_FORMATS[format].extension}`, text),
              notifyError,
            )
          }
        >
          {RESULT_FORMATS[format].label}
        </button>
      ))}
    </fieldset>
  );
}
