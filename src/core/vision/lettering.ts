import type { Box } from '../geometry/boxes.ts';
import type { Maps } from './maps.ts';
import type { Networks } from './networks.ts';
import type { Raster } from './picture.ts';
import { LEGIBLE, type ReadText } from './reading.ts';
import { HALF_A_STEP, withFrames } from './strip.ts';
import type { DetectedSymbol } from './symbols.ts';
import { aroundEquation, aroundTurnedText, aroundWholeCharacters, widened, withUnitsJoined } from './text-boxes.ts';
import { chanceOfTurn, transcribe } from './transcription.ts';
import { agreedText, uprightViews } from './turned.ts';

/** From this chance on, a text is read again at other angles. */
const MAY_BE_TURNED = 0.25;
/** A text that is read less surely may be turned, be a piece of a longer one, or lack a character. */
const SURE = 0.93;
/** A turned text that is read less surely is not read at all. */
const LEAST_CONFIDENCE = 0.3;

/** A text's box as the reader sees it upright. */
interface Attempt {
  symbol: DetectedSymbol;
  text: ReadText | undefined;
  isTurned: boolean;
}

/** Reads the texts that the detector found. One that cannot be read is left out, so that its ink stays unexplained. */
export async function readLettering(
  networks: Networks,
  picture: Raster,
  found: readonly DetectedSymbol[],
  strokes: Pick<Maps, 'lines' | 'circles'>,
  em: number,
): Promise<ReadText[]> {
  const attempt = async (symbols: readonly DetectedSymbol[], shift = 0): Promise<Attempt[]> => {
    const crops = symbols.map((symbol) => ({ picture, box: symbol.box, symbol }));
    return (await withFrames(networks, crops, shift)).map(({ symbol, frames }) => ({
      symbol,
      text: textIn(frames, symbol),
      isTurned: chanceOfTurn(frames) >= MAY_BE_TURNED,
    }));
  };
  const first = await attempt(aroundWholeCharacters(picture, found, em));
  const regrouped = regroup(picture, first, em);
  const texts: ReadText[] = [];
  const attempts = regrouped ? await attempt(regrouped) : first;
  const unsure = attempts.filter(({ text }) => text && text.kind !== 'point' && text.confidence < SURE);
  const again = await attempt(
    unsure.map(({ symbol }) => symbol),
    HALF_A_STEP,
  );
  for (const once of attempts) {
    const upright = agreeing(once, again[unsure.indexOf(once)]);
    const { symbol, text, isTurned } = upright;
    const ways = isSure(upright) ? [] : uprightViews(picture, { box: symbol.box, seemsTurned: isTurned }, strokes, em);
    if (ways.length === 0) {
      if (text) texts.push(text);
      continue;
    }
    const views = await withFrames(networks, ways);
    const agreed = agreedText([
      { text, turn: 0 },
      ...views.map(({ frames, turn }) => ({ text: textIn(frames, symbol), turn })),
    ]);
    if (agreed && agreed.confidence >= LEAST_CONFIDENCE) texts.push(agreed);
  }
  return texts;
}

function agreeing(one: Attempt, other: Attempt | undefined): Attempt {
  if (!other?.text) return one;
  const text = agreedText([one, other].map(({ text }) => ({ text, turn: 0 })));
  return { ...(text?.text === one.text?.text ? one : other), text };
}

function isSure({ text, isTurned }: Attempt): boolean {
  return !isTurned && text !== undefined && text.confidence >= SURE;
}

function textIn(frames: readonly Float32Array[], symbol: DetectedSymbol): ReadText | undefined {
  const text = transcribe(frames, symbol);
  return text && { ...text, confidence: Math.min(text.confidence, 1 - chanceOfTurn(frames)) };
}

/** Better boxes, where what was read shows that a text was cut. Undefined if none was. */
function regroup(picture: Raster, attempts: readonly Attempt[], em: number): DetectedSymbol[] | undefined {
  const upright = attempts.flatMap(({ symbol, text, isTurned }) =>
    text && !isTurned && text.confidence > LEGIBLE ? symbol.box : [],
  );
  const wider = new Map<DetectedSymbol, Box>();
  for (const each of attempts) {
    const { symbol, text, isTurned } = each;
    const readsSign = text?.text.includes('=') ?? false;
    const mayBePiece = readsSign || !isSure(each) || text?.kind === 'other';
    const equation = mayBePiece ? aroundEquation(picture, symbol.box, readsSign, em) : undefined;
    const box = equation ?? (isTurned ? aroundTurnedText(picture, symbol.box, upright, em) : undefined);
    if (box) wider.set(symbol, box);
  }
  const symbols = attempts.map(({ symbol }) => symbol);
  const joined = withUnitsJoined(
    symbols,
    attempts.flatMap(({ text }) => text ?? []),
    em,
  );
  return wider.size > 0 ? widened(joined ?? symbols, wider) : joined;
}
