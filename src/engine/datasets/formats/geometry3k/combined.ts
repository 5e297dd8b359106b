import type { Output } from '../../export/output.ts';
import { isObject, type JsonObject, parseObject } from '../json.ts';

const COMBINED_FOLDER = 'logic_forms';

/** Inter-GPS's solver reads these and not the problems' folders. Each file's keys, and their names in `logic_form.json`. */
const FILES: Record<string, Record<string, string>> = {
  'diagram_logic_forms_annot.json': {
    point_instances: 'point_instances',
    line_instances: 'line_instances',
    circle_instances: 'circle_instances',
    diagram_logic_forms: 'diagram_logic_form',
    point_positions: 'point_positions',
  },
  'text_logic_forms_annot.json': { text_logic_forms: 'text_logic_form' },
  'text_logic_forms_annot_dissolved.json': { text_logic_forms: 'dissolved_text_logic_form' },
};

/** `close` gives the ids that came twice. */
export function combinedForms(output: Output): {
  add(id: string, logicForm: string): Promise<void>;
  close(): Promise<string[]>;
} {
  const files = Object.entries(FILES).map(([name, keys]) => ({
    file: output.open(`${COMBINED_FOLDER}/${name}`),
    keys,
  }));
  const [seen, repeated] = [new Set<string>(), [] as string[]];
  return {
    async add(id, logicForm) {
      if (seen.has(id)) return void repeated.push(id);
      const form = parseObject(logicForm);
      const positions = isObject(form.point_positions) ? form.point_positions : {};
      const whole: JsonObject = {
        ...form,
        point_positions: positions,
        point_instances: form.point_instances ?? Object.keys(positions),
      };
      for (const { file, keys } of files) {
        const record = Object.fromEntries(Object.entries(keys).map(([key, own]) => [key, whole[own] ?? []]));
        await file.add(`${seen.size === 0 ? '{' : ','}\n${JSON.stringify(id)}: ${JSON.stringify(record)}`);
      }
      seen.add(id);
    },
    async close() {
      for (const { file } of files) {
        await file.add(seen.size === 0 ? '{}\n' : '\n}\n');
        await file.close();
      }
      return repeated;
    },
  };
}
