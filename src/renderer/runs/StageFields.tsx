import type { ReactNode } from 'react';
import { DEFAULT_ROUNDS, STAGE_NAMES, STAGES, type Stage } from '../../core/runs/formalizer/stages.ts';
import { CacheCheck, ChooseEndpoint } from '../models/ModelFields.tsx';
import { useModels } from '../state/models.ts';
import { CheckList, NumberField } from '../widgets/Fields.tsx';

export interface Stages {
  without: Stage[];
  formalizer?: string;
  rounds?: number;
  cache?: boolean;
}

const allBut = (stages: readonly Stage[]): Stage[] => STAGE_NAMES.filter((stage) => !stages.includes(stage));

/** With no endpoint, the stages that need a model are off. */
export function usePossibleStages<Settings extends Stages>(settings: Settings): Settings {
  const hasModel = useModels().data?.profiles.length !== 0;
  return hasModel ? settings : { ...settings, without: allBut(['preformalization']) };
}

export function StageFields({
  value,
  onChange,
}: {
  value: Stages;
  onChange(changed: Partial<Stages>): void;
}): ReactNode {
  if (useModels().data?.profiles.length === 0) {
    return (
      <p className="hint">
        There is no endpoint yet, so only the text parser runs. Add one on the Models screen to have a model complete
        its draft.
      </p>
    );
  }
  return (
    <>
      <CheckList
        label="Stages"
        options={STAGE_NAMES}
        nameOf={(stage) => STAGES[stage]}
        value={allBut(value.without)}
        onChange={(on) => onChange({ without: allBut(on) })}
      />
      {!value.without.includes('alignment') && (
        <div className="triples">
          <ChooseEndpoint
            task="formalizer"
            value={value.formalizer}
            onChange={(formalizer) => onChange({ formalizer })}
          />
          <NumberField
            label="Rounds of objections, at most"
            otherwise={DEFAULT_ROUNDS}
            value={value.rounds}
            onChange={(rounds) => onChange({ rounds })}
          />
        </div>
      )}
      {!value.without.includes('alignment') && (
        <CacheCheck value={value.cache} onChange={(cache) => onChange({ cache })} />
      )}
    </>
  );
}
