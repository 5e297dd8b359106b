import type { ComponentType, ReactNode } from 'react';
import { type CommandName, optionsOf, RUN_COMMANDS } from '../../core/runs/options.ts';
import { useNavigation } from '../state/navigation.ts';
import { EvaluateDialog } from './EvaluateDialog.tsx';
import { EvolveDialog } from './evolution/EvolveDialog.tsx';
import { PaperDialog } from './experiments/PaperDialog.tsx';
import { FormalizeDialog } from './FormalizeDialog.tsx';
import { useOptions } from './option-fields.tsx';
import { RunForm, type StartProps } from './RunForm.tsx';

/** The forms whose fields depend on each other. Every other form follows from its schema. */
const OWN_DIALOGS: Partial<Record<CommandName, ComponentType<StartProps>>> = {
  formalize: FormalizeDialog,
  evaluate: EvaluateDialog,
  evolve: EvolveDialog,
  paper: PaperDialog,
};

export function StartDialog(props: StartProps): ReactNode {
  const Dialog = OWN_DIALOGS[props.command] ?? SchemaDialog;
  return <Dialog key={props.command} {...props} />;
}

function SchemaDialog({ command, dataset }: StartProps): ReactNode {
  const { schema, label } = RUN_COMMANDS[command];
  const { split } = useNavigation.getState().filter;
  const { form, field, others } = useOptions(schema, dataset, 'split' in schema.shape ? { split } : {});
  const fields = (areWide: boolean): ReactNode[] =>
    optionsOf(schema)
      .filter(
        ({ name, isRare, type }) =>
          name !== 'dataset' && !isRare && (type === 'array' || type === 'boolean') === areWide,
      )
      .map(({ name }) => field(name));
  return (
    <RunForm title={`${label} ${dataset.name}`} verb={label} command={command} options={form}>
      <div className="triples">{fields(false)}</div>
      {fields(true)}
      {others()}
    </RunForm>
  );
}
