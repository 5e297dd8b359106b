import type { ReactNode } from 'react';
import { LinkButton } from './Buttons.tsx';

/** `children` are further cells, for heads that are more than a text. */
export function TableHead({ heads, children }: { heads: string[]; children?: ReactNode }): ReactNode {
  return (
    <thead>
      <tr>
        {heads.map((head) => (
          <th key={head}>{head}</th>
        ))}
        {children}
      </tr>
    </thead>
  );
}

interface CountProps {
  amount: number;
  /** For screen readers, which see neither the row nor the column. */
  label: string;
  /** Shown in place of a zero. */
  none?: string;
  onOpen(): void;
}

/** A count that opens the problems that it counts. */
export function CountCell({ amount, label, none = '0', onOpen }: CountProps): ReactNode {
  return (
    <td>
      <LinkButton aria-label={label} disabled={amount === 0} onClick={onOpen}>
        {amount === 0 ? none : amount.toLocaleString('en-US')}
      </LinkButton>
    </td>
  );
}
