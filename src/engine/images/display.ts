import type { Workspace } from '../workspace/workspace.ts';
import { openImage } from './sharp.ts';

const BROWSER_FORMATS = ['png', 'jpeg', 'webp', 'gif'];
const PNG_SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47]);

export interface DisplayImage {
  bytes: Buffer;
  /** A media type. */
  type: string;
}

/** The image upright, in a format that a browser draws. Nearly always these are the stored bytes. */
export async function displayImage(workspace: Workspace, hash: string): Promise<DisplayImage> {
  const bytes = await workspace.blobs.read(hash);
  if (isPlainPng(bytes)) return { bytes, type: 'image/png' };
  const { format, orientation = 1 } = await (await openImage(bytes)).metadata();
  if (orientation === 1 && BROWSER_FORMATS.includes(format)) return { bytes, type: `image/${format}` };
  return { bytes: await uprightPng(bytes), type: 'image/png' };
}

/** A PNG that cannot carry an orientation, told without loading sharp. */
export function isPlainPng(bytes: Buffer): boolean {
  return bytes.subarray(0, 4).equals(PNG_SIGNATURE) && !bytes.includes('eXIf') && !bytes.includes('Raw profile type');
}

export async function uprightPng(bytes: Uint8Array): Promise<Buffer> {
  return (await openImage(bytes)).png().toBuffer();
}
