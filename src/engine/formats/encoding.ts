import { isUtf8 } from 'node:buffer';
import { InputError } from '../errors.ts';

/** Reads UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark. */
export function decodeText(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  // Streaming drops a character that the end of the file cuts in half, so only the last record is lost.
  const text = new TextDecoder(encoding).decode(bytes, { stream: true });
  if (encoding !== 'utf-8' || !text.includes('\ufffd') || isUtf8(bytes)) return text;
  if (!/[\u0080-\ufffc]/.test(text)) return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
  throw new InputError(`Line ${line} is not UTF-8, though other text is. Save the whole file as UTF-8.`);
}

/** JSON starts with an ASCII character, so a zero byte shows UTF-16 even without a mark. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}
