import type { ReactNode } from 'react';
import { WORKING } from '../../core/problem/formalization.ts';
import { describeExport } from '../../core/release/counts.ts';
import type { ExportConfig } from '../../engine/datasets/config.ts';
import type { ExportReport } from '../../engine/datasets/export/export.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { useJob } from '../state/use-job.ts';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { useForm } from '../widgets/Fields.tsx';
import { Form } from '../widgets/Form.tsx';
import { Modal } from '../widgets/Modal.tsx';
import { PathField } from '../widgets/PathField.tsx';
import { ChooseFormat } from './ChooseFormat.tsx';
import { Outcome, RevealButton } from './Outcome.tsx';

const FRAMES = { source: 'As in the source files', image: 'True image pixels' };

export function ExportDialog({ dataset }: { dataset: DatasetOverview }): ReactNode {
  const [config, change, bind] = useForm<ExportConfig>({
    dataset: dataset.name,
    format: dataset.usualFormat,
    split: useNavigation.getState().filter.split,
    forms: WORKING,
    out: '',
  });
  const job = useJob<ExportReport>(() => api.transfer.export.mutate(config));
  const report = job.result;
  return (
    <Modal title={`Export ${dataset.name}`}>
      {report ? (
        <Outcome summary={describeExport(report)} report={report}>
          <RevealButton folder={report.out} />
        </Outcome>
      ) : (
        <Form verb="Export" action={job}>
          <PathField label="Destination folder" pickers={[['destination', 'Browse…']]} {...bind('out')} />
          <div className="pairs">
            <ChooseFormat
              of="export"
              value={config.format}
              onChange={(format) => change({ format, coordinates: undefined })}
            />
            <ChooseSplit showLabel dataset={dataset} {...bind('split')} />
            <Choose showLabel label="Formalizations" options={dataset.formalizations} {...bind('forms')} />
            {config.format === 'geometry3k' && (
              <Choose
                showLabel
                label="Keypoints"
                value={config.coordinates ?? 'source'}
                options={['source', 'image']}
                nameOf={(frame) => FRAMES[frame]}
                onChange={(coordinates) => change({ coordinates })}
              />
            )}
          </div>
        </Form>
      )}
    </Modal>
  );
}
