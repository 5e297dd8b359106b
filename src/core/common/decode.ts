import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './errors.ts';

/** A file's text: UTF-8, or what its byte-order mark says. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return decoderFor(bytes, true).decode(bytes);
  } catch {
    const [valid = ''] = previewText(bytes).split('\ufffd', 1);
    throw new InputError(`Line ${valid.split('\n').length} is not valid UTF-8. Save the file as UTF-8.`);
  }
}

/** For telling a format by a file's start, which may end in the middle of a character. */
export function previewText(bytes: Uint8Array): string {
  return decoderFor(bytes, false).decode(bytes);
}

function decoderFor(bytes: Uint8Array, fatal: boolean): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal });
}
