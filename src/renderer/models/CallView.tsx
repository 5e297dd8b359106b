import { type ReactNode, useState } from 'react';
import type { Picture } from '../../core/chat/chat.ts';
import { duration } from '../../core/common/numbers.ts';
import type { RequestBody } from '../../engine/models/request-body.ts';
import { api, useRoute } from '../state/api.ts';
import { Verbatim } from '../widgets/Display.tsx';
import { Failure } from '../widgets/Messages.tsx';

/** The image as the model got it. */
export function SentPicture({ picture }: { picture: Picture }): ReactNode {
  const { data } = useRoute('picture', api.models.picture, picture, { gcTime: 10_000 });
  return data && <img className="picture" src={data} alt="The diagram, as sent" />;
}

const reveal = (mark: HTMLElement | null): void => void mark?.scrollIntoView({ block: 'nearest' });

export function CallView({
  job,
  call,
  marked,
}: {
  job: number;
  call: string;
  marked?: { from: number; to: number };
}): ReactNode {
  const { data, error } = useRoute('call', api.models.readCall, { job, call });
  const [showsPrompt, setShowsPrompt] = useState(false);
  if (!data) return <Failure error={error} />;
  const { request, text, reasoning, truncated, adjustments, cached, ms, promptTokens, completionTokens } = data;
  const facts = [
    request?.model,
    promptTokens !== null && `${promptTokens} + ${completionTokens} tokens`,
    request && duration(ms),
    cached && 'from the cache',
  ];
  return (
    <div className="column call">
      {request && (
        <details onToggle={({ currentTarget }) => setShowsPrompt(currentTarget.open)}>
          <summary>
            The exact prompt <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
          </summary>
          {showsPrompt && <Prompt request={request} />}
        </details>
      )}
      {reasoning && (
        <details>
          <summary>The model's thinking</summary>
          <Verbatim>{reasoning}</Verbatim>
        </details>
      )}
      <Verbatim>
        {marked ? (
          <>
            {text.slice(0, marked.from)}
            <mark ref={reveal}>{text.slice(marked.from, marked.to)}</mark>
            {text.slice(marked.to)}
          </>
        ) : (
          text || '(empty)'
        )}
      </Verbatim>
      {[
        ...(truncated ? ['The model ran out of tokens here.'] : []),
        ...(data.filtered ? ['A content filter ended it.'] : []),
        ...adjustments,
      ].map((remark) => (
        <p key={remark} className="warning">
          {remark}
        </p>
      ))}
    </div>
  );
}

function Prompt({ request: { messages, ...parameters } }: { request: RequestBody }): ReactNode {
  const parts = messages.flatMap(({ role, parts: own }) => own.map((part) => ({ role, part })));
  return (
    <div className="column call">
      {[...parts.entries()].map(([place, { role, part }]) =>
        typeof part === 'string' ? (
          <Verbatim key={place} kind={role}>
            {part}
          </Verbatim>
        ) : (
          <SentPicture key={place} picture={part} />
        ),
      )}
      <code className="muted">{JSON.stringify(parameters)}</code>
    </div>
  );
}
