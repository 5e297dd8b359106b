import { truthOf } from '../../../../core/grading/truth.ts';
import { isSameValue } from '../../../../core/grading/value.ts';
import { numericValue } from '../../../../core/grading/written-number.ts';
import { pointsIn } from '../../../../core/language/rename.ts';
import { literalTexts, pointNames } from '../../../../core/problem/formalization.ts';
import { proofSentences } from '../../../../core/solver/proof/sentences.ts';
import { unprintedNames } from '../../../../core/vision/unprinted.ts';
import { readingOf } from '../../../vision/readings.ts';
import { safeName } from '../../export/names.ts';
import { asJsonText } from '../json.ts';
import { rowOf } from '../parquet/write.ts';
import { proofOf } from '../proof.ts';
import { asUprightPng, type ExportJob, leaveOut, type OutgoingProblem, type Writer } from '../writer.ts';

const FORMALIZE = 'Write the facts of this problem and its goal as formal literals, one on each line.';

/** Conversations for supervised training. The picture shows every name that the assistant uses. */
export function chatWriter(job: ExportJob): Writer<string> {
  const { output, context, target = 'proof' } = job;

  async function pictureFor(
    { problem, formalization }: OutgoingProblem,
    names: Set<string>,
  ): Promise<Uint8Array | undefined> {
    const { hash } = problem.image as NonNullable<typeof problem.image>;
    const [bytes, reading] = [await context.workspace.blobs.read(hash), await readingOf(context, hash)];
    const points = unprintedNames(names, formalization, reading);
    if (!points?.length) return points && asUprightPng(bytes, context);
    return context.pool.run(
      'drawNames',
      { bytes, points, texts: reading.texts.map(({ box }) => box), others: reading.points },
      { signal: context.signal },
    );
  }

  return {
    async writeProblem(outgoing) {
      const { problem, formalization, splitName } = outgoing;
      const proof = outgoing.proof ?? (await proofOf(outgoing, context));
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
      const picture = problem.image && (await pictureFor(outgoing, names));
      if (!picture)
        return leaveOut(
          job,
          outgoing,
          problem.image
            ? 'It cites a point that the picture names otherwise, or that has no place'
            : 'It has no picture',
        );
      const path = output.claim(`images/${splitName}/${safeName(problem.id)}.png`, problem.id);
      await output.write(path, picture);

      const truth = truthOf(problem) ?? exact ?? String(value);
      const rounded = isSameValue(numericValue(truth), value) ? '' : ` That is about ${truth}.`;
      const reasoning = `${proofSentences(steps).join('\n')}\nSo ${answer?.text}.${rounded}\nThe answer is \\boxed{${truth}}.`;
      const { problem: question, id, split, choices } = rowOf(outgoing, [{ bytes: picture, path }]);
      const messages = [
        { role: 'user', content: target === 'proof' ? question : `${question}\n${FORMALIZE}` },
        { role: 'assistant', content: target === 'proof' ? reasoning : literalTexts(formalization).join('\n') },
      ];
      return asJsonText({ id, split, messages, images: [path], problem: question, choices, answer: truth });
    },

    openSplit(splitName) {
      const file = output.open(`${splitName}.jsonl`);
      return { add: (line) => file.add(`${line}\n`), close: file.close };
    },
  };
}
