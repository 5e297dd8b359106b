import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { EyeOff, Undo2, X, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { count } from '../../core/common/numbers.ts';
import { needsVerdict } from '../../core/review/listing.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { LeftOut, ReviewBatchButton, useUndoBatch } from '../audit/ChangeBatches.tsx';
import { Filters } from '../editor/Filters.tsx';
import { FIELDS } from '../editor/fields.ts';
import { MarkButtons } from '../review/ReviewBar.tsx';
import { listQuery } from '../state/catalog.ts';
import { type Navigation, useNavigation } from '../state/navigation.ts';
import { Button, IconButton } from '../widgets/Buttons.tsx';
import { CommandButton } from '../widgets/CommandButton.tsx';
import { Empty, Failure } from '../widgets/Messages.tsx';
import { TAKE_BACK_ID } from './commands.ts';
import { Details } from './Details.tsx';
import { Grid } from './Grid.tsx';
import { chosenKeys, showKeys, useGallery } from './selection.ts';

function narrow(change: Navigation['filter']): void {
  useNavigation.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}

/** It has the editor's list of problems, so the two show the same ones. */
export function GalleryScreen({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const listing = useNavigation(useShallow(({ dataset, filter, scope }) => ({ dataset, filter, scope })));
  const { data, error, isPlaceholderData } = useQuery({ ...listQuery(listing), placeholderData: keepPreviousData });
  const isWaiting = !data || (isPlaceholderData && needsVerdict(listing.filter.state));
  const listName = JSON.stringify([listing.filter, listing.scope?.id]);
  const followed = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (isPlaceholderData && !isWaiting) return;
    showKeys(isWaiting ? [] : data, followed.current !== listName);
    if (!isWaiting) followed.current = listName;
  }, [data, isWaiting, isPlaceholderData, listName]);
  const keys = useGallery((state) => state.keys);
  return (
    <div className="gallery">
      <div className="row gallery-tools">
        <Filters dataset={dataset} filter={listing.filter} searchId={FIELDS.search} onChange={narrow} />
        <ReviewBatchButton dataset={dataset.name} />
        <CommandButton name="bare-tiles" icon={EyeOff} pressed={useGallery((state) => state.isBare)} />
        <CommandButton name="smaller-tiles" icon={ZoomOut} />
        <CommandButton name="larger-tiles" icon={ZoomIn} />
      </div>
      {listing.scope && <Scope dataset={dataset.name} scope={listing.scope} />}
      <Failure error={error} />
      {isWaiting && !error && needsVerdict(listing.filter.state) && (
        <Empty title="Checking the problems that are new or were edited…" />
      )}
      {!isWaiting && data.length === 0 && (
        <Empty title="No problem matches">
          <Button onClick={() => useNavigation.setState({ filter: {}, scope: null })}>Clear the filters</Button>
        </Empty>
      )}
      {keys.length > 0 && (
        <div className="gallery-body">
          <section className="stage" aria-label="Gallery">
            <Grid keys={keys} />
            <Status />
          </section>
          <aside className="side" aria-label="Details">
            <Details keys={keys} />
            <MarkButtons commands="decide-tiles" />
          </aside>
        </div>
      )}
    </div>
  );
}

function Scope({ dataset, scope }: { dataset: string; scope: NonNullable<Navigation['scope']> }): ReactNode {
  const undoing = useUndoBatch(dataset, chosenKeys);
  const selected = useGallery((state) => state.selected.size);
  return (
    <>
      <p className="scope row">
        <span className="grow">{scope.label}</span>
        {scope.batch !== undefined && scope.batch === undoing.batch?.job && (
          <Button id={TAKE_BACK_ID} className="link" disabled={undoing.isBusy} onClick={undoing.submit}>
            <Undo2 />
            {selected > 1
              ? `Take the batch back in ${count(selected, 'problem')}`
              : 'Take the batch back in this problem'}
            <kbd>N</kbd>
          </Button>
        )}
        <IconButton icon={X} label="Show all problems" onClick={() => useNavigation.setState({ scope: null })} />
      </p>
      <Failure error={undoing.error} />
      <LeftOut report={undoing.result} />
    </>
  );
}

function Status(): ReactNode {
  const { keys, cursor, selected } = useGallery();
  return (
    <p className="list-count row">
      <span className="grow" role="status">
        {`${(cursor + 1).toLocaleString('en-US')} of ${count(keys.length, 'problem')}`}
        {selected.size > 0 && <b className="accent">{` · ${selected.size.toLocaleString('en-US')} selected`}</b>}
      </span>
      <span className="tile-literals">
        <span className="added">added</span>
        <span className="removed">removed</span>
        <span className="unsupported">gap</span>
      </span>
      <kbd>Space</kbd> selects <kbd>Enter</kbd> edits
    </p>
  );
}
