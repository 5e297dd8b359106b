import type { Workspace } from '../store/workspace.ts';
import { openImage } from './sharp.ts';

const BROWSER_FORMATS = ['png', 'jpeg', 'webp', 'gif'];
const PNG_SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47]);
/** In hexadecimal and either byte order: EXIF tag 0x0112, one short, with a value from 2 to 8. */
const TURNING_ORIENTATION = /0112000300000001000[2-8]|12010300010000000[2-8]00/;

export interface DisplayImage {
  bytes: Buffer;
  /** A media type. */
  type: string;
}

/** The image upright, in a format that a browser draws. Nearly always these are the stored bytes. */
export async function displayImage(workspace: Workspace, hash: string): Promise<DisplayImage> {
  const bytes = await workspace.blobs.read(hash);
  if (isUprightPng(bytes)) return { bytes, type: 'image/png' };
  const { format, orientation = 1 } = await (await openImage(bytes)).metadata();
  if (orientation === 1 && BROWSER_FORMATS.includes(format)) return { bytes, type: `image/${format}` };
  return { bytes: await uprightPng(bytes), type: 'image/png' };
}

/** It reads the bytes itself, to spare loading sharp. Screenshots often carry EXIF data that rotates nothing. */
export function isUprightPng(bytes: Buffer): boolean {
  if (!bytes.subarray(0, 4).equals(PNG_SIGNATURE) || bytes.includes('Raw profile type')) return false;
  const exif = bytes.indexOf('eXIf');
  if (exif < 0) return true;
  const chunk = bytes.subarray(exif, exif + 4 + bytes.readUInt32BE(exif - 4));
  return !TURNING_ORIENTATION.test(chunk.toString('hex'));
}

export async function uprightPng(bytes: Uint8Array): Promise<Buffer> {
  return (await openImage(bytes)).png().toBuffer();
}
