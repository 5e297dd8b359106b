import { z } from 'zod';
import type { Formalization } from '../../../../core/problem/formalization.ts';
import * as field from '../fields.ts';
import { circlesFrom, furtherFields, splitSegment, withOrigin } from '../figure-fields.ts';
import type { JsonObject } from '../json.ts';

const figureSchema = z.object({
  point_positions: field.keypoints,
  line_instances: field.names,
  circle_instances: field.names,
  ...furtherFields,
});

const literalsSchema = z.object({
  diagram_logic_form: field.texts,
  text_logic_form: field.texts,
  dissolved_text_logic_form: field.texts,
});

/** The points, lines and circles, which every file descended from Inter-GPS spells the same way. */
export function readFigure(json: JsonObject): { figure: Formalization; unreadLines: string[] } {
  const fields = field.readFields(figureSchema, json);
  const points = fields.point_positions;
  const segments = fields.line_instances.map((joined) => splitSegment(joined, points));
  return {
    figure: {
      points,
      lines: segments.filter((segment) => segment !== null),
      circles: circlesFrom(fields.circle_instances, fields.radii),
      arcs: fields.arcs,
      literals: [],
      offset: [0, 0],
    },
    unreadLines: fields.line_instances.filter((_, index) => segments[index] === null),
  };
}

export function readLogicForm(json: JsonObject): { formalization: Formalization; unreadLines: string[] } {
  const { figure, unreadLines } = readFigure(json);
  const fields = field.readFields(literalsSchema, json);
  const fromText = 'dissolved_text_logic_form' in json ? fields.dissolved_text_logic_form : fields.text_logic_form;
  const literals = [...withOrigin('diagram', fields.diagram_logic_form), ...withOrigin('text', fromText)];
  return { formalization: { ...figure, literals }, unreadLines };
}
