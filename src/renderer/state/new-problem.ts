import { create } from 'zustand';
import { notify, openDialog, useOverlays } from './overlays.ts';

export const useNewImage = create<{ image: { name: string; dataUrl: string } | null }>(() => ({ image: null }));

export function chooseImage(file: File): void {
  const reader = new FileReader();
  reader.onload = () =>
    useNewImage.setState({ image: { name: file.name.replace(/\.\w+$/, ''), dataUrl: String(reader.result) } });
  reader.onerror = () => notify(`${file.name} cannot be read.`);
  reader.readAsDataURL(file);
}

/** Opens the form for a new problem if what was dropped or pasted is one image. */
export function offerAsProblem({ files }: DataTransfer): boolean {
  const [file] = files;
  if (files.length !== 1 || !file?.type.startsWith('image/')) return false;
  chooseImage(file);
  openDialog({ name: 'new-problem' });
  return true;
}

export function listenForPastedImages(): void {
  const onPaste = (event: ClipboardEvent): void => {
    const { dialog } = useOverlays.getState();
    // Office programs put a picture of copied text beside the text.
    const isText =
      event.clipboardData?.types.includes('text/plain') &&
      (event.target as Element).closest('input, textarea, [contenteditable]');
    if (isText || (dialog && dialog.name !== 'new-problem')) return;
    if (event.clipboardData && offerAsProblem(event.clipboardData)) event.preventDefault();
  };
  addEventListener('paste', onPaste, { capture: true });
}
