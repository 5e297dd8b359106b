export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadBase64(name: string, base64: string): void {
  download(
    name,
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  );
}
