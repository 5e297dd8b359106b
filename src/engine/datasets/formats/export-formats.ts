import type { ExportJob, Writer } from './writer.ts';

interface Format {
  label: string;
  /** For a release's data card. */
  layout: string;
  /** Matches the files that say which problems a split has, and captures the split's name. */
  splitFiles: RegExp;
  /** Its consumer cannot take every problem. */
  isSelective: boolean;
  /** Writers load on first use: they bring sharp with them, which would slow every start. */
  writer(): Promise<(job: ExportJob) => Writer<unknown>>;
}

/** The window, the command line, exports and releases all offer what has a row here. */
export const FORMATS = {
  geometry3k: {
    label: 'Geometry3K',
    layout: 'One folder a problem, in the layout of Geometry3K (Lu et al., Inter-GPS, ACL 2021).',
    splitFiles: /^([^/]+)\/[^/]+\/(?:data\.json|logic_form\.json|img_diagram(?:_point)?\.png)$/,
    isSelective: false,
    writer: async () => (await import('./geometry3k/write.ts')).geometry3kWriter,
  },
  pgps9k: {
    label: 'PGPS9K',
    layout:
      'The layout of PGPS9K (Zhang et al., PGPSNet, IJCAI 2023). What its clauses cannot say is in `*.geoform.jsonl`.',
    splitFiles: /^PGPS9K\/([^/]+?)(?:\.json|\.geoform\.jsonl)$/,
    isSelective: true,
    writer: async () => (await import('./pgps9k/write.ts')).pgps9kWriter,
  },
  jsonl: {
    label: 'Exchange format (JSON Lines)',
    layout: "One JSON Lines file a split, in Geoform Studio's exchange format.",
    splitFiles: /^([^/]+)\.jsonl$/,
    isSelective: false,
    writer: async () => (await import('./exchange/write.ts')).exchangeWriter,
  },
  parquet: {
    label: 'Parquet (Hugging Face)',
    layout:
      'One Parquet file a split: `images`, `problem` (`<image>` and the text), `answer` (the right choice), `id`, ' +
      '`split`, `choices`, `literals`, and `details` (JSON: keypoints, lines, circles and the key).',
    splitFiles: /^([^/]+)\.parquet$/,
    isSelective: false,
    writer: async () => (await import('./parquet/write.ts')).parquetWriter,
  },
  verl: {
    label: 'verl and EasyR1 (Parquet)',
    layout:
      "One Parquet file a split, with verl's columns (`data_source`, `prompt`, `images`, `ability`, `reward_model`, `extra_info`) and EasyR1's (`problem`, `answer`). The truth is a bare number or LaTeX. `id`, `split`, `choices`, `literals` and `details` hold the rest.",
    splitFiles: /^([^/]+)\.parquet$/,
    isSelective: true,
    writer: async () => (await import('./parquet/write.ts')).verlWriter,
  },
  chat: {
    label: 'Conversations (JSON Lines)',
    layout:
      'One JSON Lines file a split: `messages` (the question, then a checked proof in sentences or the literals), `images` (paths), `id`, `split`, `problem`, `choices` and `answer`. A point that the diagram does not name is introduced in words. Where no words fit, and for the literals, its name is drawn on the diagram.',
    splitFiles: /^([^/]+)\.jsonl$/,
    isSelective: true,
    writer: async () => (await import('./chat/write.ts')).chatWriter,
  },
} satisfies Record<string, Format>;

export type ReleaseFormat = keyof typeof FORMATS;
export const RELEASE_FORMATS = Object.keys(FORMATS) as ReleaseFormat[];

/** An export loses nothing, and the formats for trainers cannot take every problem. */
export type ExportFormat = Exclude<ReleaseFormat, 'verl' | 'chat'>;
export const EXPORT_FORMATS = RELEASE_FORMATS.filter(
  (format): format is ExportFormat => format !== 'verl' && format !== 'chat',
);
