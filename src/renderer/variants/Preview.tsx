import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AnswerKey } from '../../core/grading/value.ts';
import { describeChanges } from '../../core/problem/variant.ts';
import type { Recipe } from '../../engine/variants/config.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { pause } from '../state/timing.ts';
import { IconButton } from '../widgets/Buttons.tsx';
import { Choices } from '../widgets/Choices.tsx';
import { Prose } from '../widgets/Formula.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { PictureView } from '../widgets/Shapes.tsx';

const SHOWN = 3;
/** At first, so many problems are tried for one that has variants. */
const TRIED_AT_FIRST = 8;
const TYPING_PAUSE_MS = 200;

/** One of the problems, beside the first variants that the job would make of it. */
export function Preview({ keys, recipe }: { keys: number[]; recipe: Recipe }): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const from = Math.max(0, keys.indexOf(useNavigation.getState().problem ?? -1));
  const problems = chosen !== undefined && keys.includes(chosen) ? [chosen] : keys.slice(from, from + TRIED_AT_FIRST);
  const request = { ...recipe, count: Math.min(recipe.count, SHOWN), problems: problems as [number, ...number[]] };
  const { data, error, isFetching } = useQuery({
    queryKey: ['variants-preview', request],
    queryFn: ({ signal }) => pause(TYPING_PAUSE_MS, signal).then(() => api.variants.preview.query(request)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const place = keys.indexOf(problems.length > 1 && data ? data.original.key : (problems[0] as number));
  return (
    <section className="variants-preview column" aria-label="Preview">
      <div className="row">
        <h3 className="grow">Preview</h3>
        <span className="muted figure">{`${Math.max(0, place) + 1} of ${keys.length.toLocaleString('en-US')}`}</span>
        <IconButton
          icon={ChevronLeft}
          label="Previous problem"
          disabled={place <= 0}
          onClick={() => setChosen(keys[place - 1])}
        />
        <IconButton
          icon={ChevronRight}
          label="Next problem"
          disabled={place >= keys.length - 1}
          onClick={() => setChosen(keys[place + 1])}
        />
      </div>
      <Failure error={error} />
      <div className="variant-cards" aria-busy={isFetching}>
        {!data && !error && <p className="muted">Checking the problem and drawing its variants…</p>}
        {data && (
          <Card title="Original" detail={data.original.id} text={data.original.text} answerKey={data.original}>
            {data.original.image && <img src={`/api/images/${data.original.image.hash}`} alt="The diagram" />}
          </Card>
        )}
        {data?.variants.map(({ text, key, picture, changes }, index) => (
          <Card
            key={JSON.stringify([text, picture.texts])}
            title={`Variant ${index + 1}`}
            detail={describeChanges(changes)}
            text={text}
            answerKey={key}
          >
            <PictureView picture={picture} label="The diagram" />
          </Card>
        ))}
        {data?.reason && (
          <p className="warning" role="status">
            {data.variants.length > 0 ? 'It has no further variant.' : 'It cannot be varied.'} {data.reason}
          </p>
        )}
      </div>
    </section>
  );
}

function Card({
  title,
  detail,
  text,
  answerKey,
  children,
}: {
  title: string;
  detail: string;
  text: string;
  answerKey: AnswerKey;
  children: ReactNode;
}): ReactNode {
  return (
    <article aria-label={title}>
      <h3>{title}</h3>
      <small className="muted clipped" title={detail}>
        {detail}
      </small>
      {children}
      <p>
        <Prose text={text} />
      </p>
      <Choices problem={answerKey} />
    </article>
  );
}
