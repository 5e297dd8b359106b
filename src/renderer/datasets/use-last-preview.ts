import { useState } from 'react';

/** A file's columns stay in view while another choice of them is tried, and after one that fails. */
export function useLastPreview<Preview>(path: string, preview: Preview | undefined): Preview | undefined {
  const [last, setLast] = useState({ path, preview });
  if (preview !== undefined && preview !== last.preview) setLast({ path, preview });
  return preview ?? (last.path === path ? last.preview : undefined);
}
