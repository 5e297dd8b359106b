import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { readOptionalText, type Source } from '../../source/source.ts';

export interface XmlElement {
  /** Without its prefix, which every program chooses for itself. The same holds for the attributes. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

const local = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Calls `visit` with each element of these names in a part of the workbook, and keeps no more than one in memory. */
export async function visitElements(
  archive: Source,
  part: string | undefined,
  names: readonly string[],
  visit: (element: XmlElement) => void,
): Promise<void> {
  const open: XmlElement[] = [];
  const handlers: ConstructorParameters<typeof Parser>[0] = {
    onopentag(tag, written) {
      if (open.length === 0 && !names.includes(local(tag))) return;
      const attributes: XmlElement['attributes'] = {};
      for (const [name, value] of Object.entries(written)) attributes[local(name)] = value;
      const element = { name: local(tag), attributes, children: [], text: '' };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    ontext(text) {
      const element = open.at(-1);
      if (element) element.text += text;
    },
    onclosetag() {
      const element = open.pop();
      if (element && open.length === 0) visit(element);
    },
  };
  new Parser(handlers, { xmlMode: true }).end((part && (await readOptionalText(archive, part))) || '');
}

/** Empty if the workbook has no such part. */
export async function elementsIn(archive: Source, part: string | undefined, ...names: string[]): Promise<XmlElement[]> {
  const found: XmlElement[] = [];
  await visitElements(archive, part, names, (element) => found.push(element));
  return found;
}

export function child(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((each) => each.name === name);
}

export function descendants(element: XmlElement, name: string): XmlElement[] {
  return element.children.flatMap((each) => (each.name === name ? each : descendants(each, name)));
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}

/** The parts that a part refers to, by id. Links to other files and to the web are left out. */
export async function relatedParts(archive: Source, part: string): Promise<Map<string | undefined, string>> {
  const { dir, base } = posix.parse(part);
  const relations = await elementsIn(archive, posix.join(dir, '_rels', `${base}.rels`), 'Relationship');
  return new Map(
    relations
      .filter(({ attributes }) => attributes.TargetMode !== 'External')
      .map(({ attributes: { Id, Target = '' } }) => [Id, posix.resolve('/', dir, Target).slice(1)]),
  );
}

export function partNamed(archive: Source, name: string): string | undefined {
  return archive.files.find((path) => posix.basename(path).toLowerCase() === name.toLowerCase());
}
