import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import { GROUND_TRUTH, SOURCE, WORKING } from '../../core/model/formalization.ts';
import { binOf, histogramLabel } from '../../core/similarity/histogram.ts';
import { SIMILARITY_MODES } from '../../core/similarity/similarity.ts';
import { count, score } from '../../core/text/numbers.ts';
import type { DatasetOverview } from '../../engine/catalog/datasets.ts';
import type { ComparisonConfig, SplitScores } from '../../engine/comparison/split.ts';
import { readingOf } from '../annotate/literals/reading.ts';
import { api } from '../state/api.ts';
import { showProblems, useNavigation } from '../state/navigation.ts';
import { usePagedRow } from '../state/paged-row.ts';
import { usePreferences } from '../state/preferences.ts';
import { Choose, Segmented } from '../widgets/Choose.tsx';
import { ChooseSplit } from '../widgets/ChooseSplit.tsx';
import { Empty } from '../widgets/Empty.tsx';
import { Failure } from '../widgets/Failure.tsx';
import { Statistic } from '../widgets/Statistic.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';

const MODE_HINTS = {
  raw: 'Literals match when their text is the same, apart from white space.',
  canonical: 'Literals match when they say the same, however they are written.',
  aligned: 'As canonical, after keypoints are matched by position.',
};

export function SimilarityScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const mode = usePreferences((state) => state.mode);
  const reference = usePreferences((state) => state.reference);
  const [split, setSplit] = useState(useNavigation.getState().filter.split);
  const [forms, setForms] = useState(WORKING);
  const [isAgainstSource, setIsAgainstSource] = useState<boolean>();
  // What is changed is compared with its source, and all else with the ground truth.
  const usual = (isAgainstSource ?? forms === WORKING) ? SOURCE : GROUND_TRUTH;
  const chooseReference = (name: string): void => {
    setIsAgainstSource(name === SOURCE);
    usePreferences.setState({ reference: name === GROUND_TRUTH ? SOURCE : name });
  };
  const config = {
    dataset: dataset.name,
    split,
    forms,
    mode,
    against: reference !== SOURCE && dataset.formalizations.includes(reference) ? reference : usual,
  };
  const { data, error, isFetching } = useQuery({
    queryKey: ['similarity', config],
    queryFn: ({ signal }) => api.comparison.scores.query(config, { signal }),
    placeholderData: keepPreviousData,
  });
  return (
    <div className="report">
      <div className="row report-tools">
        <Choose showLabel label="Formalizations" value={forms} options={dataset.formalizations} onChange={setForms} />
        <Choose
          showLabel
          label="Against"
          value={config.against}
          options={[GROUND_TRUTH, ...dataset.formalizations]}
          onChange={chooseReference}
        />
        <ChooseSplit showLabel dataset={dataset} value={split} onChange={setSplit} />
        <Segmented
          label="Mode"
          value={mode}
          options={SIMILARITY_MODES}
          onChange={(chosen) => usePreferences.setState({ mode: chosen })}
        />
        <p className="hint grow">{isFetching ? 'Comparing…' : MODE_HINTS[mode]}</p>
      </div>
      <Failure error={error} />
      {data?.mean === null && (
        <Empty title="No problem here has both formalizations">
          <p>Choose another split or pair, or import more formalizations.</p>
        </Empty>
      )}
      {data && data.mean !== null && (
        <Results key={JSON.stringify(config)} config={config} comparison={data} isStale={isFetching} />
      )}
    </div>
  );
}

function Results({
  config,
  comparison,
  isStale,
}: {
  config: ComparisonConfig;
  comparison: SplitScores;
  isStale: boolean;
}): ReactNode {
  const { mean, histogram, skipped, keys, jaccards } = comparison;
  const [bin, setBin] = useState<number>();
  const listed = useMemo(
    () => keys.filter((_, index) => bin === undefined || binOf(jaccards[index] as number) === bin),
    [keys, jaccards, bin],
  );
  const tallest = Math.max(...histogram);
  const open = (key: number): void => {
    // The editor shows the working formalization, so it compares with whichever of the two is not that.
    const reference = config.forms === WORKING || config.forms === SOURCE ? config.against : config.forms;
    usePreferences.setState({ panel: 'similarity', reference });
    showProblems(config.dataset, `${config.forms} against ${config.against}, worst first`, listed, key);
  };
  return (
    <div className="report-body" aria-busy={isStale}>
      <div className="overview">
        <div className="statistics stacked">
          <Statistic
            name="Mean Jaccard"
            value={score(mean ?? 0, 3)}
            detail={count(keys.length, 'problem') + (skipped > 0 ? `; ${skipped} more lack one side` : '')}
          />
          <Statistic
            name="Differ"
            value={(keys.length - (histogram.at(-1) ?? 0)).toLocaleString('en-US')}
            detail={keys.length === histogram.at(-1) ? 'Edits show here. Or choose another pair above.' : undefined}
          />
        </div>
        <fieldset className="histogram" aria-label="Problems by similarity">
          {[...histogram.entries()].map(([each, amount]) => (
            <button
              key={each}
              type="button"
              disabled={amount === 0}
              aria-pressed={each === bin}
              onClick={() => setBin(each === bin ? undefined : each)}
            >
              <span className="figure">{amount || ''}</span>
              <span className="unseen">{amount === 0 && 'none'} with Jaccard </span>
              <span className="bar" style={{ height: `${(120 * amount) / tallest}px` }} />
              <small>{histogramLabel(each)}</small>
            </button>
          ))}
        </fieldset>
      </div>
      <div className="table-head compared">
        <span>Worst first</span>
        <span>Split</span>
        <span>Jaccard</span>
        <span>Only in {config.against}</span>
        <span>Only in {config.forms}</span>
      </div>
      <VirtualList label="Worst first" count={listed.length} rowHeight={30}>
        {(index) => <Row config={config} keys={listed} index={index} onOpen={open} />}
      </VirtualList>
    </div>
  );
}

function Row({
  config,
  keys,
  index,
  onOpen,
}: {
  config: ComparisonConfig;
  keys: number[];
  index: number;
  onOpen(key: number): void;
}): ReactNode {
  const row = usePagedRow(['similarity', config], keys, index, (page) =>
    api.comparison.problems.query({ ...config, keys: page }),
  );
  if (!row) return null;
  const { key, id, split, jaccard, missing, extra } = row;
  const cell = (literals: string[]): ReactNode => (
    <span className="clipped" title={literals.join('\n')}>
      {literals.length > 0 && <b className="amount">{literals.length}</b>}
      {literals.map((text) => readingOf(text) || text).join(';  ')}
    </span>
  );
  return (
    <button type="button" className="item table-row compared" onClick={() => onOpen(key)}>
      <strong className="clipped">{id}</strong>
      <span className="muted clipped">{split}</span>
      <span className="figure">{score(jaccard)}</span>
      {cell(missing)}
      {cell(extra)}
    </button>
  );
}
