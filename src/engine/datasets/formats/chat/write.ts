import { truthOf } from '../../../../core/grading/truth.ts';
import { pointsIn } from '../../../../core/language/rename.ts';
import { closingOf } from '../../../../core/narration/closing.ts';
import { inLines } from '../../../../core/narration/lines.ts';
import { questionProse } from '../../../../core/narration/question.ts';
import { tell } from '../../../../core/narration/tell.ts';
import { literalTexts, pointNames } from '../../../../core/problem/formalization.ts';
import type { Verdict } from '../../../../core/solver/verdict.ts';
import { hubSplitNames, safeName } from '../../export/names.ts';
import { faultOfTags, withoutImageTags } from '../image-tags.ts';
import { asJsonText } from '../json.ts';
import { IMAGE_PLACEHOLDER } from '../parquet/columns.ts';
import { rowOf } from '../parquet/write.ts';
import { proofOf } from '../proof.ts';
import { type ExportJob, leaveOut, type OutgoingProblem, once, openLines, type Writer } from '../writer.ts';
import { type Lettering, letteredPicture, misnames, type Printed, printedOn } from './picture.ts';
import { chatText } from './words.ts';

const FORMALIZE = 'Write the facts of this problem and its goal as formal literals, one on each line.';

/** How LLaMA-Factory is to read a split's file. */
const SHAREGPT = {
  formatting: 'sharegpt',
  columns: { messages: 'messages', images: 'images' },
  tags: { role_tag: 'role', content_tag: 'content', user_tag: 'user', assistant_tag: 'assistant' },
};

/** What the assistant says, and the names that the picture needs for it. */
interface Reply {
  content: string;
  lettering: Lettering | undefined;
}

async function proofReply(
  { problem, formalization }: OutgoingProblem,
  verdict: Verdict,
  truth: string,
  printed: Printed,
): Promise<Reply> {
  // The conversation does not show the choices, so the answer takes no unit from them.
  const page = { text: problem.text, formalization, account: printed.account };
  const told = tell(verdict, page);
  return {
    content: await chatText(inLines(told, closingOf(verdict, page, truth))),
    lettering: misnames(printed.account, told.points) ? undefined : printed.letteringFor(told.undescribed),
  };
}

function literalsReply({ formalization }: OutgoingProblem, printed: Printed): Reply {
  const [literals, known] = [literalTexts(formalization), pointNames(formalization)];
  const names = [...new Set(literals.flatMap(pointsIn))].filter((name) => known.has(name));
  return { content: literals.join('\n'), lettering: printed.letteringFor(names) };
}

/** Conversations for supervised training. Every name that the assistant uses is in the picture, or it says which point that is. */
export function chatWriter(job: ExportJob): Writer<string> {
  const { output, context } = job;
  const target = job.release?.target ?? 'proof';
  const splitNames: string[] = [];

  return {
    async writeProblem(outgoing) {
      const { problem, splitName } = outgoing;
      const proof = await proofOf(outgoing, context);
      if (!proof) return leaveOut(job, outgoing, 'Its literals prove no value, or not its key');
      if (!problem.image) return leaveOut(job, outgoing, 'It has no picture');
      const { hash } = problem.image;
      const truth = truthOf(problem) ?? proof.verdict.answer?.value?.latex ?? String(proof.verdict.value);
      const { content, lettering } = await once(job, outgoing, async () => {
        const printed = await printedOn(outgoing, hash, context);
        return target === 'proof'
          ? proofReply(outgoing, proof.verdict, truth, printed)
          : literalsReply(outgoing, printed);
      });
      if (!lettering)
        return leaveOut(job, outgoing, 'It cites a point that the picture names otherwise, or that has no place');
      const picture = await letteredPicture(hash, lettering, context);
      const path = output.claim(`images/${splitName}/${safeName(problem.id)}.png`, problem.id);

      const { problem: question, id, split, choices } = rowOf(outgoing, [{ bytes: picture, path }], job);
      const asked = IMAGE_PLACEHOLDER + (await chatText(questionProse(withoutImageTags(problem.text))));
      const messages = [
        { role: 'user', content: target === 'proof' ? asked : `${asked}\n${FORMALIZE}` },
        { role: 'assistant', content },
      ];
      const fault = faultOfTags([question, content], 1);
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
