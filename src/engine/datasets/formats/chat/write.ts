import { truthOf } from '../../../../core/grading/truth.ts';
import { isSameValue } from '../../../../core/grading/value.ts';
import { numericValue } from '../../../../core/grading/written-number.ts';
import { pointsIn } from '../../../../core/language/rename.ts';
import { literalTexts, pointNames } from '../../../../core/problem/formalization.ts';
import { proofSentences } from '../../../../core/solver/proof/sentences.ts';
import { unprintedNames } from '../../../../core/vision/unprinted.ts';
import { readImage, storedReading } from '../../../vision/readings.ts';
import { hubSplitNames, safeName } from '../../export/names.ts';
import { faultOfTags } from '../image-tags.ts';
import { asJsonText } from '../json.ts';
import { rowOf } from '../parquet/write.ts';
import { proofOf } from '../proof.ts';
import {
  asUprightPng,
  type ExportJob,
  leaveOut,
  type OutgoingProblem,
  once,
  openLines,
  type Writer,
} from '../writer.ts';

const FORMALIZE = 'Write the facts of this problem and its goal as formal literals, one on each line.';

/** How LLaMA-Factory is to read a split's file. */
const SHAREGPT = {
  formatting: 'sharegpt',
  columns: { messages: 'messages', images: 'images' },
  tags: { role_tag: 'role', content_tag: 'content', user_tag: 'user', assistant_tag: 'assistant' },
};

/** Conversations for supervised training. The picture shows every name that the assistant uses. */
export function chatWriter(job: ExportJob): Writer<string> {
  const { output, context } = job;
  const target = job.release?.target ?? 'proof';
  const splitNames: string[] = [];

  async function pictureFor(
    outgoing: OutgoingProblem,
    hash: string,
    names: Set<string>,
  ): Promise<Uint8Array | undefined> {
    const { workspace, pool, signal } = context;
    const bytes = await workspace.blobs.read(hash);
    const { points, ...around } = await once(job, outgoing, async () => {
      // A new reading is not stored: the audit would use it, and the next release would differ from this one.
      const reading = storedReading(workspace, hash) ?? (await readImage(pool, bytes, signal));
      const unprinted = unprintedNames(names, outgoing.formalization, reading);
      return { points: unprinted, texts: reading.texts.map(({ box }) => box), others: reading.points };
    });
    if (!points?.length) return points && asUprightPng(bytes, context);
    return pool.run('drawNames', { bytes, points, ...around }, { signal });
  }

  return {
    async writeProblem(outgoing) {
      const { problem, formalization, splitName } = outgoing;
      const proof = await proofOf(outgoing, context);
      if (!proof) return leaveOut(job, outgoing, 'Its literals prove no value, or not its key');
      const { answer, exact, value, proof: steps } = proof.verdict;
      const known = pointNames(formalization);
      const cited =
        target === 'proof'
          ? steps
              .flatMap((step) => [step.conclusion, ...step.premises])
              .flatMap(({ text }) => text.match(/[A-Z]\d*'*/g) ?? [])
          : literalTexts(formalization).flatMap(pointsIn);
      const names = new Set(
        [...cited, ...(target === 'proof' ? steps.flatMap(({ parts }) => parts.points) : [])].filter(
          (name) => known.has(name) && (cited.includes(name) || !/^[A-Z]\d*'*$/.test(name)),
        ),
      );
      if (!problem.image) return leaveOut(job, outgoing, 'It has no picture');
      const picture = await pictureFor(outgoing, problem.image.hash, names);
      if (!picture)
        return leaveOut(job, outgoing, 'It cites a point that the picture names otherwise, or that has no place');
      const path = output.claim(`images/${splitName}/${safeName(problem.id)}.png`, problem.id);

      const truth = truthOf(problem) ?? exact ?? String(value);
      const rounded = isSameValue(numericValue(truth), value) ? '' : ` That is about ${truth}.`;
      const reasoning = `${proofSentences(steps).join('\n')}\nSo ${answer?.text}.${rounded}\nThe answer is \\boxed{${truth}}.`;
      const { problem: question, id, split, choices } = rowOf(outgoing, [{ bytes: picture, path }], job);
      const messages = [
        { role: 'user', content: target === 'proof' ? question : `${question}\n${FORMALIZE}` },
        { role: 'assistant', content: target === 'proof' ? reasoning : literalTexts(formalization).join('\n') },
      ];
      const fault = faultOfTags(
        messages.map(({ content }) => content),
        1,
      );
      if (fault) return leaveOut(job, outgoing, fault);
      await output.write(path, picture);
      const row = {
        id,
        split,
        messages,
        images: [path],
        problem: question,
        choices,
        answer: truth,
        variant_of: problem.variant?.of,
      };
      // As one text, since a loader wants the same columns and types in every row.
      const others = job.release?.keepColumns.length ? asJsonText(outgoing.kept.otherColumns ?? {}) : undefined;
      return asJsonText({ ...row, ...outgoing.quality, other_columns: others });
    },

    openSplit(splitName) {
      splitNames.push(splitName);
      return openLines(output, splitName);
    },

    async finish() {
      const entries = [...hubSplitNames(splitNames)].map(([own, name]) => [
        name,
        { file_name: `${own}.jsonl`, ...SHAREGPT },
      ]);
      await output.write('dataset_info.json', `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`);
    },
  };
}
