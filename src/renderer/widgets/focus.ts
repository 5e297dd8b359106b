import { useEditor } from '../state/editor.ts';

/** To be given as a `ref`. */
export function focusOnMount(element: HTMLElement | null): void {
  element?.focus();
}

/** For a list's row that is about to go: it would take the keyboard's place and its highlight with it. */
export function leaveRow(): void {
  const row = document.activeElement?.matches(':focus-visible') ? document.activeElement.closest('li') : null;
  (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector('button')?.focus();
  useEditor.setState({ pointedAt: null });
}
