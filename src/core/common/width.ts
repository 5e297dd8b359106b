const FULL_WIDTH_OFFSET = 0xfee0;
const PUNCTUATION: Record<string, string> = {
  '。': '. ',
  '、': ', ',
  '【': '[',
  '】': ']',
  '「': '"',
  '」': '"',
  '٫': '.',
};

/**
 * East Asian punctuation, full-width letters and odd spaces as ASCII, without a terminal's colour codes. Unlike NFKC,
 * it leaves `x²` and `½` alone.
 */
export function foldWidth(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[。、【】「」٫]/g, (mark) => PUNCTUATION[mark] ?? mark)
    .replace(/\p{Cc}\[[\d;]{0,20}m/gu, '')
    .replace(/\p{Zs}|(?![\r\n])\p{Cc}/gu, ' ')
    .replace(/\p{Cf}/gu, '');
}
