import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outcomeOf } from '../src/core/grading/outcome.ts';
import { parseText } from '../src/core/parsers/text/parse-text.ts';
import { preformalize } from '../src/core/parsers/text/preformalize.ts';
import { emptyFormalization, type Formalization } from '../src/core/problem/formalization.ts';
import { similarity } from '../src/core/similarity/similarity.ts';
import { solverInput } from '../src/core/solver/input.ts';
import { solve } from '../src/core/solver/solve.ts';
import { readFields } from '../src/engine/datasets/formats/fields.ts';
import { textsOf, withOrigin } from '../src/engine/datasets/formats/figure-fields.ts';
import { formalizeRecord } from '../src/engine/datasets/formats/pgps9k/formalize.ts';
import { recordSchema } from '../src/engine/datasets/formats/pgps9k/layout.ts';
import type { Figure } from './figure.ts';
import { geoqaCases } from './geoqa.ts';
import { shareOf } from './share.ts';
import { geometry3kCases } from './solver/cases.ts';

interface Annotated {
  id: string;
  text: string;
  diagram: Formalization;
  stated: string[];
  dissolved: string[];
}

const POLYGON_KIND =
  /\b(?:Shape|Triangle|Quadrilateral|Parallelogram|Rectangle|Rhombus|Square|Trapezoid|Kite|\w+agon)\(/g;

export async function benchTextParser(dataFolder: string): Promise<Figure[]> {
  const [train, val] = [annotated(dataFolder, 'train'), annotated(dataFolder, 'val')];
  const seen = new Set(train.map(({ text }) => text));
  const interGps = JSON.parse(readFileSync(join(dataFolder, 'intergps/text_logic_forms_pred.json'), 'utf8'));
  const matching = (measure: string, problems: Annotated[], least?: number): Figure => ({
    ...shareOf(measure, problems, ({ text, stated }) => agree(parseText(text), stated), least),
    peer: `Inter-GPS ${shareOf(measure, problems, ({ id, stated }) => agree(interGps[id]?.text_logic_forms ?? [], stated)).ours}`,
  });
  const questions = (await geoqaCases(dataFolder)).map(({ text }) => text);
  return [
    matching('Geometry3K train equals text_logic_form', train),
    matching('Geometry3K val equals text_logic_form', val, 0.95),
    matching(
      '… val texts that are not in train',
      val.filter(({ text }) => !seen.has(text)),
    ),
    ...filling(val),
    ...pgps9k(dataFolder),
    shareOf('GeoQA texts with a goal', questions, hasGoal),
  ];
}

function annotated(dataFolder: string, split: 'train' | 'val'): Annotated[] {
  return geometry3kCases(dataFolder, split).map(({ id, text, input }) => {
    const forms = JSON.parse(readFileSync(join(dataFolder, 'geometry3k', split, id, 'logic_form.json'), 'utf8'));
    const diagram: Formalization = {
      ...emptyFormalization(),
      points: [...input.points],
      lines: input.lines.map(([a, b]) => [a, b]),
      circles: input.circles.map((center) => ({ center })),
      literals: withOrigin('diagram', forms.diagram_logic_form),
    };
    return { id, text, diagram, stated: forms.text_logic_form, dissolved: forms.dissolved_text_logic_form };
  });
}

function agree(ours: string[], theirs: string[]): boolean {
  const comparable = (texts: string[]) => ({ points: [], literals: withOrigin('text', texts) });
  return similarity(comparable(ours), comparable(theirs), 'canonical').jaccard === 1;
}

function hasGoal(text: string): boolean {
  return parseText(text).some((literal) => literal.startsWith('Find(') && literal !== 'Find($)');
}

/** The annotators call "the figure" a kite or a square from its looks, so only a polygon's corners are compared. */
function filling(problems: Annotated[]): Figure[] {
  const byCorners = (texts: string[]): string[] => texts.map((text) => text.replace(POLYGON_KIND, 'Polygon('));
  const open = problems
    .filter(({ text }) => parseText(text).some((literal) => literal.includes('$')))
    .map(({ text, diagram, dissolved }) => {
      const ours = textsOf('text', preformalize(text, diagram).literals);
      return { isFilled: !ours.join().includes('$'), agrees: agree(byCorners(ours), byCorners(dissolved)) };
    });
  return [
    shareOf('Val texts with a $ that are filled in full', open, ({ isFilled }) => isFilled),
    shareOf(
      '… that equal dissolved_text_logic_form',
      open.filter(({ isFilled }) => isFilled),
      ({ agrees }) => agrees,
    ),
  ];
}

function pgps9k(dataFolder: string): Figure[] {
  const file = JSON.parse(readFileSync(join(dataFolder, 'pgps9k/PGPS9K/test.json'), 'utf8'));
  const records = Object.values(file).map((record) => readFields(recordSchema, record));
  const outcomes = records.map((record) => {
    const key = {
      choices: record.choices,
      choiceValues: record.choices.map(Number),
      answer: null,
      value: record.answer,
    };
    return outcomeOf(solve(solverInput(formalizeRecord(record, []).formalization)), key);
  });
  return [
    shareOf('PGPS9K texts with a goal', records, ({ text }) => hasGoal(text), 0.9),
    shareOf('PGPS9K solved right from clauses and text', outcomes, (outcome) => outcome === 'right'),
    shareOf('… solved wrong', outcomes, (outcome) => outcome === 'wrong'),
  ];
}
