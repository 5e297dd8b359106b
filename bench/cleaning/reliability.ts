import type { CleaningCase } from '../../src/core/cleaning/case.ts';
import { inOurNames, referencesOf } from '../../src/core/cleaning/references.ts';
import { literalDifferences } from '../../src/core/compare/differences.ts';
import { Facts, Incidences, isIncidence } from '../../src/core/compare/facts.ts';
import { namesAskedIn } from '../../src/core/parsers/text/parse-text.ts';
import { withQuestion } from '../../src/core/vision/with-question.ts';
import type { Figure } from '../figure.ts';
import { shareOf } from '../share.ts';

const BANDS = [0.97, 0.9, 0.7, 0];

interface Dispute {
  kind: 'adds' | 'replaces' | 'misses';
  confidence: number;
  /** The second annotation has the parser's side, and not the labels'. */
  isParserRight: boolean;
  isLabelRight: boolean;
}

/** The rates that cleaning's thresholds rest on. A second annotation decides where the parser and the labels differ. */
export function reliabilityFigures(problems: readonly CleaningCase[]): Figure[] {
  const disputes = problems.flatMap(disputesIn).filter((each) => each.isParserRight !== each.isLabelRight);
  const bandOf = ({ confidence }: Dispute): number | undefined => BANDS.find((least) => confidence >= least);
  const share = (measure: string, own: Dispute[]): Figure =>
    shareOf(measure, own, ({ isParserRight }) => isParserRight);
  return [
    ...(['adds', 'replaces'] as const).flatMap((kind) =>
      BANDS.map((least) =>
        share(
          `The parser is right where it ${kind} a given, confidence from ${least}`,
          disputes.filter((each) => each.kind === kind && bandOf(each) === least),
        ),
      ),
    ),
    share(
      '… where it misses a mark',
      disputes.filter(({ kind }) => kind === 'misses'),
    ),
  ];
}

function disputesIn(problem: CleaningCase): Dispute[] {
  const { formalization: ours, reading, text } = problem;
  const [read, second] = referencesOf(problem).map((each) => inOurNames(ours, each, namesAskedIn(text)));
  if (!reading || !read || !second) return [];
  const incidences = new Incidences([...read.literals, ...second.literals]);
  const [labels, parser, judge] = [ours, read, second].map(({ literals }) => new Facts(literals, incidences)) as [
    Facts,
    Facts,
    Facts,
  ];
  const rated = withQuestion(reading, text).literals;
  return literalDifferences(labels, parser, {
    ours: ({ origin, term }) => origin === 'diagram' && !isIncidence(term),
    theirs: ({ term }) => !isIncidence(term),
  })
    .filter(({ ours: old, theirs }) => theirs || old?.value === undefined)
    .map(({ ours: old, theirs }) => ({
      kind: !theirs ? 'misses' : old ? 'replaces' : 'adds',
      confidence: rated[theirs?.index ?? -1]?.confidence ?? 0,
      isParserRight: theirs ? judge.say(theirs) : old !== undefined && !judge.say(old),
      isLabelRight: old ? judge.say(old) : theirs !== undefined && !judge.say(theirs),
    }));
}
