import { useQuery } from '@tanstack/react-query';
import { CircleCheck, CircleMinus, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { InstallationCheck } from '../../engine/server/doctor.ts';
import { recovery } from '../state/api.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';

const RESULTS = {
  ok: { Icon: CircleCheck, word: 'OK', className: 'good' },
  warning: { Icon: TriangleAlert, word: 'Warning', className: 'warning' },
  failed: { Icon: CircleX, word: 'Failed', className: 'bad' },
  skipped: { Icon: CircleMinus, word: 'Skipped', className: 'muted' },
};

export function DoctorDialog(): ReactNode {
  // It reads the whole database and calls the endpoints, so no change in the workspace may set it off again.
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['doctor'],
    queryFn: () => recovery.doctor.query(),
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <Modal title="Check the installation" size="medium">
      <div className="form">
        {data && (
          <table className="recovery-table" aria-label="Checks">
            <tbody>
              {data.map((check) => (
                <CheckRow key={check.name} {...check} />
              ))}
            </tbody>
          </table>
        )}
        <Failure error={error} />
        <footer>
          <span className="grow hint" role="status">
            {isFetching && 'Reading the whole database, and asking each endpoint one short question…'}
          </span>
          <Button disabled={isFetching} onClick={() => refetch()}>
            Check again
          </Button>
        </footer>
      </div>
    </Modal>
  );
}

function CheckRow({ name, status, message }: InstallationCheck): ReactNode {
  const { Icon, word, className } = RESULTS[status];
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        <span className={`row ${className}`}>
          <Icon />
          {word}
        </span>
      </td>
      <td className="prose">{message}</td>
    </tr>
  );
}
