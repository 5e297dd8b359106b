import { AuditDialog } from './AuditDialog.tsx';
import { BulkFixDialog } from './BulkFixDialog.tsx';

export const AUDIT_DIALOGS = { audit: AuditDialog, 'bulk-repair': BulkFixDialog };
