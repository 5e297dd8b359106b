import { Quote, Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { percent } from '../../../core/common/numbers.ts';
import { mean } from '../../../core/grading/statistics.ts';
import { RESULTS, type Step } from '../../../core/runs/evolution/step.ts';
import { Button } from '../../widgets/Buttons.tsx';

interface Props {
  steps: Step[];
  best: number | null;
  current: number;
  onChoose(iteration: number): void;
}

/** Every iteration under its parent, whether or not it gave a policy. */
export function Lineage({ parent, ...props }: Props & { parent?: number }): ReactNode {
  const { steps, best, current, onChoose } = props;
  const children = steps.filter((step) => step.parent === parent);
  if (children.length === 0) return null;
  return (
    <ul className="lineage" aria-label={parent === undefined ? 'Lineage' : `Children of ${parent}`}>
      {children.map(({ iteration, result, validation, quotes }) => (
        <li key={iteration}>
          <Button
            className={validation ? 'item' : 'item muted'}
            title={RESULTS[result]}
            aria-pressed={iteration === current}
            onClick={() => onChoose(iteration)}
          >
            <b>{iteration}</b>
            <span className="grow clipped">{validation ? percent(mean(validation)) : result.replace('-', ' ')}</span>
            {Boolean(quotes?.length) && <Quote className="warning" aria-label="quotes a training problem" />}
            {iteration === best && <Star className="accent" aria-label="the best" />}
          </Button>
          <Lineage {...props} parent={iteration} />
        </li>
      ))}
    </ul>
  );
}
