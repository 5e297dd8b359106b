import { IMAGE_PLACEHOLDER } from './parquet/columns.ts';

/** Trainers want one tag for each image. A tag that the question brings along stands for the same diagram. */
export function withoutImageTags(text: string): string {
  return text.includes(IMAGE_PLACEHOLDER) ? withoutImageTags(text.replaceAll(IMAGE_PLACEHOLDER, '')).trim() : text;
}

/** Why a trainer would refuse these texts beside so many images, if it would. */
export function faultOfTags(texts: string[], images: number): string | undefined {
  const tags = texts.flatMap((text) => text.match(/<(?:image|video|audio)>/g) ?? []);
  const isMatched = tags.length === images && tags.every((tag) => tag === IMAGE_PLACEHOLDER);
  return isMatched ? undefined : 'It holds a tag that the trainer takes for a picture, a video or a sound';
}
