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

/** East Asian punctuation, full-width letters and odd spaces as ASCII. Unlike NFKC, it leaves `x²` and `½` alone. */
export function foldWidth(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[。、【】「」٫]/g, (mark) => PUNCTUATION[mark] ?? mark)
    .replace(/\p{Zs}/gu, ' ')
    .replace(/\p{Cf}/gu, '');
}
