import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { count, score } from '../../core/common/numbers.ts';
import { GROUND_TRUTH, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { describeOrigins, ORIGINS } from '../../core/similarity/coverage.ts';
import { binOf, histogramLabel } from '../../core/similarity/histogram.ts';
import { SIMILARITY_MODES } from '../../core/similarity/similarity.ts';
import type { ComparisonConfig, SplitScores } from '../../engine/datasets/comparison/split.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { mathOf } from '../editor/literals/shown-literal.ts';
import { api } from '../state/api.ts';
import { showProblems, useNavigation } from '../state/navigation.ts';
import { usePagedRow } from '../state/paged-row.ts';
import { usePreferences } from '../state/preferences.ts';
import { allSaved } from '../state/saving.ts';
import { BadItems } from '../widgets/BadItems.tsx';
import { Button } from '../widgets/Buttons.tsx';
import { Choose, ChooseSplit, Segmented } from '../widgets/Choose.tsx';
import { Statistic } from '../widgets/Display.tsx';
import { useForm } from '../widgets/Fields.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { VirtualList } from '../widgets/VirtualList.tsx';

const MODE_HINTS = {
  raw: 'Literals match when their text is the same, apart from white space.',
  canonical: 'Literals match when they say the same, however they are written.',
  aligned: 'As canonical, after keypoints are matched by position.',
};

interface Choice {
  split?: string;
  forms: string;
  against?: string;
}

/** By data set, so that opening a problem and coming back loses nothing. */
const lastChoices = new Map<string, Choice>();

export function SimilarityScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const chosenMode = usePreferences((state) => state.mode);

  const [choice, choose] = useForm<Choice>(
    lastChoices.get(dataset.name) ?? {
      split: useNavigation.getState().filter.split,
      forms: WORKING,
      against: editorReference(dataset),
    },
  );
  useEffect(() => void lastChoices.set(dataset.name, choice), [dataset.name, choice]);
  const { split, forms } = choice;
  const choosePair = (changed: Partial<Choice>): void => {
    choose(changed);
    usePreferences.setState({ mode: null });
  };
  const config = {
    dataset: dataset.name,
    split,
    forms,
    mode: chosenMode ?? undefined, // What is changed is compared with its source, and all else with the ground truth.
    against: choice.against ?? (forms === WORKING ? SOURCE : GROUND_TRUTH),
  };
  const { data, error, isFetching } = useQuery({
    queryKey: ['similarity', config],
    queryFn: ({ signal }) => allSaved().then(() => api.comparison.scores.query(config, { signal })),
    // The figures from the last visit show, marked as busy, until they are confirmed.
    refetchOnMount: 'always',
    placeholderData: keepPreviousData,
  });
  const mode = chosenMode ?? data?.mode ?? 'canonical';
  return (
    <div className="report">
      <div className="row report-tools">
        <Choose
          showLabel
          label="Formalizations"
          value={forms}
          options={dataset.formalizations}
          onChange={(name) =>
            choosePair({ forms: name, against: choice.against === name ? undefined : choice.against })
          }
        />
        <Choose
          showLabel
          label="Against"
          value={config.against}
          options={[GROUND_TRUTH, ...dataset.formalizations]}
          onChange={(against) => choosePair({ against })}
        />
        <ChooseSplit showLabel dataset={dataset} value={split} onChange={(name) => choose({ split: name })} />
        <Segmented
          label="Mode"
          value={mode}
          options={SIMILARITY_MODES}
          onChange={(chosen) => usePreferences.setState({ mode: chosen })}
        />
        <p className="hint grow" role="status">
          {isFetching ? 'Comparing…' : `${MODE_HINTS[mode]} ${describeOrigins(data?.compared ?? ORIGINS)}`}
        </p>
      </div>
      <Failure error={error} />
      <BadItems title="Not compared" items={data?.failed} />
      {data?.mean === null && data.failed.length === 0 && (
        <Empty title="No problem here has both formalizations">
          <p>Choose another split or pair, or import more formalizations.</p>
        </Empty>
      )}
      {data && data.mean !== null && (
        <Results
          key={JSON.stringify(config)}
          config={{ ...config, mode: data.mode }}
          comparison={data}
          isStale={isFetching}
        />
      )}
    </div>
  );
}

function editorReference({ formalizations }: DatasetOverview): string | undefined {
  const { reference } = usePreferences.getState();
  return reference !== SOURCE && formalizations.includes(reference) ? reference : undefined;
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
            <Button
              key={each}
              disabled={amount === 0}
              aria-pressed={each === bin}
              onClick={() => setBin(each === bin ? undefined : each)}
            >
              <span className="figure">{amount || ''}</span>
              <span className="unseen">{amount === 0 && 'none'} with Jaccard </span>
              <span className="bar" style={{ height: `${(120 * amount) / tallest}px` }} />
              <small>{histogramLabel(each)}</small>
            </Button>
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
      {literals.map((text) => mathOf(text) || text).join(';  ')}
    </span>
  );
  return (
    <Button className="item table-row compared" onClick={() => onOpen(key)}>
      <strong className="clipped">{id}</strong>
      <span className="muted clipped">{split}</span>
      <span className="figure">{score(jaccard)}</span>
      {cell(missing)}
      {cell(extra)}
    </Button>
  );
}
