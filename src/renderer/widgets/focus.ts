import { useEditor } from '../state/editor.ts';

/** To be given as a `ref`. */
export function focusOnMount(element: HTMLElement | null): void {
  element?.focus();
}

/** Call it before a list's row is removed. It moves the focus to a neighbour, and clears the row's highlight. */
export function leaveRow(): void {
  const row = document.activeElement?.matches(':focus-visible') ? document.activeElement.closest('li') : null;
  (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector('button')?.focus();
  useEditor.setState({ pointedAt: null });
}
