import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Chart, PICTURE_FORMATS, type PictureFormat } from '../../../core/common/chart.ts';
import { count } from '../../../core/common/numbers.ts';
import type { StopRequest } from '../../../engine/jobs/stop.ts';
import type { Experiment } from '../../../engine/runs/experiments/records.ts';
import type { Run } from '../../../engine/runs/results.ts';
import { api, useRoute } from '../../state/api.ts';
import { showRun } from '../../state/navigation.ts';
import { notifyError } from '../../state/overlays.ts';
import { LinkButton } from '../../widgets/Buttons.tsx';
import { downloadBase64 } from '../../widgets/download.ts';
import { Check } from '../../widgets/Fields.tsx';
import { Failure } from '../../widgets/Messages.tsx';
import { ExportButtons } from '../ExportButtons.tsx';
import { Regrade, useIsRegrading } from '../Regrade.tsx';
import { RunsHeader, RunTroubles } from '../RunHeader.tsx';
import { ExperimentTools } from './ExperimentTools.tsx';
import { AccuracyTable, ReportTable } from './ReportTable.tsx';

const REFRESH_MS = 2500;

export function ExperimentPage({ experiment }: { experiment: Experiment }): ReactNode {
  const { id, title, setting, status, runs } = experiment;
  const ids = runs.map((run) => run.id);
  const isRunning = status === 'running' || status === 'waiting';
  const { data: report, error } = useRoute(['report', status, title], api.experiments.report, ids, {
    refetchInterval: isRunning && REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  const isRegrading = useIsRegrading(id);
  const stop = (how: StopRequest): Promise<void> => api.experiments.stop.mutate({ id, how });
  const total = (of: (run: Run) => number): number => runs.reduce((sum, run) => sum + of(run), 0);
  return (
    <section className="run" aria-label={`Experiment ${id}`}>
      <RunsHeader
        subject={{ noun: 'Experiment', id, title, runs }}
        rename={(text) => api.experiments.describe.mutate({ id, title: text })}
        stops={{ Pause: () => stop('paused'), Cancel: () => stop('cancelled') }}
        resume={() => api.experiments.resume.mutate(id)}
      />
      <div className="row">
        <ExperimentTools experiment={experiment} />
        {runs.length === 1 && <LinkButton onClick={() => showRun(ids[0] as number, false)}>Back to the run</LinkButton>}
      </div>
      <RunTroubles runs={runs} />
      <div className="row wrapping">
        <span className="muted grow" data-testid="experiment-progress">
          {title !== setting && `${setting}. `}
          {`${total((run) => Number(run.complete))} of ${count(runs.length, 'run')} done; ${count(
            total(({ usage }) => usage.calls),
            'call',
          )}, and ${total(({ usage }) => usage.cached)} replies reused.`}
        </span>
        <Regrade experiment={id} runs={runs} />
        <ExportButtons label="Export" runs={ids} />
      </div>
      <Failure error={error} />
      {report?.sections.map(({ name, table, chart }, index) => (
        <div key={name} className="column" aria-busy={isRegrading}>
          {name === 'accuracy' && report.matrix ? (
            <AccuracyTable matrix={report.matrix} table={table} />
          ) : (
            <ReportTable table={table} />
          )}
          {chart && <ChartView runs={ids} name={name} chart={chart} isFirst={index === 0} />}
        </div>
      ))}
      {report && <ReportTable table={report.provenance} />}
    </section>
  );
}

/** It shows the very picture that is saved. */
function ChartView({
  runs,
  name,
  chart,
  isFirst,
}: {
  runs: number[];
  name: string;
  chart: Chart;
  isFirst: boolean;
}): ReactNode {
  const [isOpen, setIsOpen] = useState(isFirst);
  const [printsProvenance, setPrintsProvenance] = useState(false);
  const { data, error, isPlaceholderData } = useRoute(
    ['chart', chart],
    api.experiments.chart,
    { runs, name, format: 'svg', printsProvenance },
    { enabled: isOpen, placeholderData: keepPreviousData, gcTime: 0 },
  );
  const save = (format: PictureFormat): unknown =>
    api.experiments.chart
      .query({ runs, name, format, printsProvenance })
      .then((picture) => downloadBase64(`experiment-${runs[0]}-${name}.${format}`, picture), notifyError);
  return (
    <>
      <fieldset className="row" aria-label={`Chart of ${name}`}>
        <LinkButton aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          {isOpen ? 'Hide the chart' : 'Show as a chart'}
        </LinkButton>
        <span className="muted">or save it as</span>
        {PICTURE_FORMATS.map((format) => (
          <LinkButton key={format} onClick={() => save(format)}>
            {format.toUpperCase()}
          </LinkButton>
        ))}
        <Check value={printsProvenance} onChange={setPrintsProvenance}>
          Print how it was made below it
        </Check>
      </fieldset>
      <Failure error={error} />
      {isOpen && data && (
        <img
          className="picture chart-picture"
          src={`data:image/svg+xml;base64,${data}`}
          alt={chart.title}
          aria-busy={isPlaceholderData}
        />
      )}
    </>
  );
}
