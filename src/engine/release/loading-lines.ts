import { hubSplitNames } from '../datasets/export/names.ts';
import type { ReleaseFormat } from '../datasets/formats/export-formats.ts';

const block = (language: string, code: string): string => `\`\`\`${language}\n${code}\n\`\`\``;

/** TRL puts an image before plain text by itself, and so would leave the tag in the prompt. */
const FOR_TRL = `def in_parts(message):
    first, *rest = message["content"].split("<image>")
    parts = [{"type": "text", "text": first}] if first else []
    for text in rest:
        parts += [{"type": "image", "text": None}, {"type": "text", "text": text}]
    return {"role": message["role"], "content": parts}

for_trl = splits.select_columns(["messages", "images"]).map(
    lambda row: {"parts": [in_parts(message) for message in row["messages"]]}, remove_columns="messages"
).rename_column("parts", "messages").cast_column("images", datasets.Sequence(datasets.Image()))`;

/** The data card's section on loading a release. `splits` are the names of its files, and `isWhole` says that it has every problem. */
export function loadingLines(format: ReleaseFormat, splits: string[], isWhole: boolean): string[] {
  if (format === 'jsonl') return [];
  if (format === 'geometry3k') {
    const advice = isWhole
      ? 'This release leaves no problem out.'
      : 'This release leaves some out. For that script, release again with `--keep-all`, which keeps them all.';
    return [
      '## Loading',
      `Inter-GPS's \`test.py\` takes every id in a range, and stops at the first that is missing. ${advice}`,
    ];
  }
  if (format === 'pgps9k') {
    return [
      '## Loading',
      "Give PGPSNet this folder as its `dataset_dir`. It scores a program's own value, so where the source has rounded a key, `answer` and the right choice are that value to three decimals.",
    ];
  }
  const train = splits.find((name) => /^train/i.test(name)) ?? splits[0] ?? '';
  const held = splits.find((name) => /^(?:val|dev)/i.test(name)) ?? splits.find((name) => name !== train) ?? train;
  // EasyR1 must be given files: from a folder it would take the README for data.
  const quoted = (name: string): string => `"$PWD"/'${name.replaceAll("'", "'\\''")}.parquet'`;
  const files = `data.train_files=${quoted(train)} data.val_files=${quoted(held)}`;
  const forTrainers = {
    parquet: [],
    verl: [
      'With verl, beside the settings of the model and the trainer:',
      block('sh', `python3 -m verl.trainer.main_ppo ${files} data.image_key=images`),
      'With EasyR1, which needs the files and not the folder:',
      block(
        'sh',
        `python3 -m verl.trainer.main config=CONFIG ${files} data.prompt_key=problem data.answer_key=answer data.image_key=images`,
      ),
    ],
    chat: [
      "TRL's `SFTTrainer` needs each message as a list of parts. These further lines make them:",
      block('python', FOR_TRL),
      'With LLaMA-Factory, which finds each split in `dataset_info.json`:',
      block('sh', `llamafactory-cli train CONFIG dataset_dir="$PWD" dataset=${hubSplitNames(splits).get(train)}`),
    ],
  };
  return [
    '## Loading',
    'In this folder, with Hugging Face `datasets`:',
    block('python', 'import os\nimport datasets\nsplits = datasets.load_dataset(os.getcwd())'),
    ...forTrainers[format],
  ];
}
