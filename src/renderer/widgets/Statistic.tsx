import type { ReactNode } from 'react';

export function Statistic({ name, value, detail }: { name: string; value: string; detail?: string }): ReactNode {
  return (
    <div className="statistic" data-testid={name}>
      <small>{name}</small>
      <strong>{value}</strong>
      {detail && <small>{detail}</small>}
    </div>
  );
}
