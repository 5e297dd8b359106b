import { only } from '../../../core/common/lists.ts';
import { describeGain, inPoints } from '../../../core/common/numbers.ts';
import { mean, spreadOf } from '../../../core/grading/statistics.ts';
import { ARMS, type Arm } from '../../../core/runs/evolution/final-report.ts';
import { bestOf, OBJECTIVES, type Step } from '../../../core/runs/evolution/step.ts';
import type { Section } from '../experiments/sections.ts';
import type { Evolution } from './report.ts';

const LONGEST_CHANGE = 120;

const nameOf = ({ config }: Evolution): string => config.reasoner?.profile ?? config.formalizer.profile;
const nameWithSeed = (evolution: Evolution): string => `${nameOf(evolution)}, seed ${evolution.config.seed}`;
const validationOf = (step: Step | undefined): number | undefined => step?.validation && mean(step.validation);
const written = (share: number | undefined): string => (share === undefined ? '–' : inPoints(share));

/** Each evolution's start and end, with the mean and spread where seeds repeat it. */
export function evolutionSection(evolutions: Evolution[]): Section {
  const hasReports = evolutions.some(({ result }) => result?.report);
  const arms = hasReports ? (Object.keys(ARMS) as Arm[]) : [];
  const scoresOf = ({ steps, result }: Evolution): (number | undefined)[] => [
    validationOf(steps[0]),
    validationOf(bestOf(steps)),
    ...arms.map((name) => result?.report?.arms.find(({ arm }) => arm === name)?.score),
  ];
  const gainOf = ({ result }: Evolution): string[] => {
    const { gain, interval } = result?.report?.gains.find(({ over }) => over === 'initial') ?? {};
    return hasReports ? [gain === undefined || !interval ? '–' : describeGain({ gain, interval })] : [];
  };
  const rows = [...Map.groupBy(evolutions, nameOf)].flatMap(([name, own]) => {
    const each = own.map((evolution) => [
      nameWithSeed(evolution),
      ...scoresOf(evolution).map(written),
      ...gainOf(evolution),
    ]);
    const summary = scoresOf(own[0] as Evolution).map((_, column) => {
      const values = own.flatMap((evolution) => scoresOf(evolution)[column] ?? []);
      return values.length > 1 ? `${inPoints(mean(values))} ± ${inPoints(spreadOf(values))}` : '–';
    });
    return own.length > 1
      ? [...each, [`${name}, mean ± standard deviation`, ...summary, ...(hasReports ? [''] : [])]]
      : each;
  });
  const plotted = evolutions.flatMap((evolution) =>
    evolution.steps.map(({ iteration }) => ({
      panel: '',
      at: iteration,
      series: nameWithSeed(evolution),
      value: validationOf(bestOf(evolution.steps.slice(0, iteration + 1))) ?? 0,
    })),
  );
  return {
    name: 'evolutions',
    table: {
      caption: 'Evolutions',
      note: 'In %. The best policy was picked for its validation score, which therefore flatters it.',
      heads: [
        '',
        'Validation, initial',
        'Validation, best',
        ...arms.map((arm) => `Test, ${ARMS[arm].toLowerCase()}`),
        ...(hasReports ? ['Gain on test [95%]'] : []),
      ],
      rows,
    },
    chart: {
      kind: 'lines',
      title: 'The best validation score so far',
      caption: 'The best policy is picked for this score, which therefore flatters it.',
      series: [...new Set(plotted.map(({ series }) => series))],
      measure: only([...new Set(evolutions.map(({ config }) => OBJECTIVES[config.objective]))]) ?? 'Validation score',
      along: 'Iteration',
      isPercent: true,
      points: plotted,
    },
  };
}

/** The best policy and its ancestors. */
export function pathSection(evolutions: Evolution[]): Section {
  const rows = evolutions.flatMap((evolution) => {
    const { steps } = evolution;
    const path: Step[] = [];
    for (let step: Step | undefined = bestOf(steps); step; step = steps[step.parent ?? -1]) path.unshift(step);
    return path.map((step) => {
      const gain = (validationOf(step) ?? 0) - (validationOf(steps[0]) ?? 0);
      const training = step.childScore ?? steps.find(({ parent }) => parent === 0)?.parentScore;
      return [
        nameWithSeed(evolution),
        step.iteration,
        step.parent ?? '–',
        written(training),
        `${written(validationOf(step))}${step.parent === undefined ? '' : ` (${gain < 0 ? '−' : '+'}${inPoints(Math.abs(gain))})`}`,
        changeOf(step, steps[step.parent ?? -1]),
      ];
    });
  });
  const note = 'In %. Training is on the minibatch of that iteration. Gains are over the initial policy.';
  return {
    name: 'path',
    table: {
      caption: "The best policy's line of descent",
      note,
      heads: ['', 'Policy', 'Parent', 'Training', 'Validation', 'First new line'],
      rows,
      isProse: true,
    },
  };
}

function changeOf({ policy = '' }: Step, parent: Step | undefined): string {
  if (!parent) return 'The initial policy';
  const line =
    policy
      .split('\n')
      .find((each) => !parent.policy?.includes(each.trim()))
      ?.trim() ?? 'Lines were removed or moved';
  return line.length > LONGEST_CHANGE ? `${line.slice(0, LONGEST_CHANGE)}…` : line;
}
