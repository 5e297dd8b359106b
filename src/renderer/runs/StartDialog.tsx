import type { ComponentType, ReactNode } from 'react';
import { ROLES } from '../../core/chat/profile.ts';
import { type CommandName, optionsOf, RUN_COMMANDS, type RunOption } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { ChooseEndpoint } from '../models/ModelFields.tsx';
import { useNavigation } from '../state/navigation.ts';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { EvaluateDialog } from './EvaluateDialog.tsx';
import { EvolveDialog } from './evolution/EvolveDialog.tsx';
import { PaperDialog } from './experiments/PaperDialog.tsx';
import { FormalizeDialog } from './FormalizeDialog.tsx';
import { useOptions } from './option-fields.tsx';
import { RunForm } from './RunForm.tsx';

interface Props {
  command: CommandName;
  dataset: DatasetOverview;
  policy?: string;
  winnerOf?: number;
}

/** The forms whose fields depend on each other. Every other form follows from its schema. */
const OWN_DIALOGS: Partial<Record<CommandName, ComponentType<Props>>> = {
  formalize: FormalizeDialog,
  evaluate: EvaluateDialog,
  evolve: EvolveDialog,
  paper: PaperDialog,
};

export function StartDialog(props: Props): ReactNode {
  const Dialog = OWN_DIALOGS[props.command] ?? SchemaDialog;
  return <Dialog key={props.command} {...props} />;
}

function SchemaDialog({ command, dataset }: Props): ReactNode {
  const { schema, label } = RUN_COMMANDS[command];
  const { form, change, field, others } = useOptions(schema, {
    dataset: dataset.name,
    ...('split' in schema.shape && { split: useNavigation.getState().filter.split }),
  });
  const shown = optionsOf(schema).filter(({ name, isRare }) => name !== 'dataset' && !isRare);
  const isWide = ({ type }: RunOption): boolean => type === 'array' || type === 'boolean';
  // The schema cannot list what the workspace has to choose from.
  const fieldFor = ({ name, title }: RunOption): ReactNode => {
    const bound = { value: form[name] as string | undefined, onChange: (value?: string) => change({ [name]: value }) };
    const role = ROLES.find((each) => each === name);
    if (role) return <ChooseEndpoint key={name} task={role} {...bound} />;
    if (name === 'split') return <ChooseSplit key={name} showLabel dataset={dataset} {...bound} />;
    if (name === 'forms')
      return <Choose key={name} showLabel label={title} options={dataset.formalizations} {...bound} />;
    return field(name);
  };
  return (
    <RunForm title={`${label} ${dataset.name}`} verb={label} command={command} options={form}>
      <div className="triples">{shown.filter((option) => !isWide(option)).map(fieldFor)}</div>
      {shown.filter(isWide).map(fieldFor)}
      {others(shown.map(({ name }) => name))}
    </RunForm>
  );
}
