import type { Drawing, Picture } from '../../../../core/tables/grid.ts';
import type { Source } from '../../source/source.ts';
import { LIMITS } from '../limits.ts';
import { child, descendants, elementsIn, partNamed, relatedParts, type XmlElement } from './parts.ts';

interface AnchoredDrawing extends Drawing {
  /** How far below the top of its row it starts, in points. */
  indent: number;
}

const EMU_PER_POINT = 12_700;
const LOCAL_IMAGE = '_rvRel:LocalImageIdentifier';

/** Reads each picture once, however many cells show it. */
export class Pictures {
  readonly #archive: Source;
  readonly #read = new Map<string, Picture>();

  constructor(archive: Source) {
    this.#archive = archive;
  }

  async floatingIn(part: string | undefined): Promise<AnchoredDrawing[]> {
    if (part === undefined) return [];
    const related = await relatedParts(this.#archive, part);
    const drawings: AnchoredDrawing[] = [];
    for (const anchor of await elementsIn(this.#archive, part, 'twoCellAnchor', 'oneCellAnchor', 'absoluteAnchor')) {
      const from = (name: string): number => Number(child(child(anchor, 'from'), name)?.text ?? 0);
      const place = { row: from('row') + 1, column: from('col'), indent: from('rowOff') / EMU_PER_POINT };
      const pictures = descendants(anchor, 'pic');
      if (pictures.length === 0) drawings.push(place);
      for (const picture of pictures) drawings.push({ ...place, picture: await this.#embedded(picture, related) });
    }
    return drawings;
  }

  /** Excel's "Place in Cell", by a cell's `vm`. The way to the file leads through four lists. */
  async inExcelCells(): Promise<Map<string | undefined, Picture | undefined>> {
    const listed = (part: string, ...names: string[]): Promise<XmlElement[]> =>
      elementsIn(this.#archive, partNamed(this.#archive, part), ...names);
    const metadata = await listed('metadata.xml', 'futureMetadata', 'valueMetadata');
    const blocks = metadata.find(({ attributes }) => attributes.name === 'XLRICHVALUE')?.children ?? [];
    const values = await listed('rdrichvalue.xml', 'rv');
    const structures = await listed('rdrichvaluestructure.xml', 's');
    const relations = await listed('richValueRel.xml', 'rel');
    const related = await relatedParts(this.#archive, partNamed(this.#archive, 'richValueRel.xml') ?? '');
    const found = new Map<string | undefined, Picture | undefined>();
    for (const [index, entry] of metadata.find(({ name }) => name === 'valueMetadata')?.children.entries() ?? []) {
      const block = blocks[Number(child(entry, 'rc')?.attributes.v)];
      const value = block && values[Number(descendants(block, 'rvb')[0]?.attributes.i)];
      const keys = structures[Number(value?.attributes.s)]?.children ?? [];
      const fields = value?.children.filter(({ name }) => name === 'v') ?? [];
      const relation =
        relations[Number(fields[keys.findIndex(({ attributes }) => attributes.n === LOCAL_IMAGE)]?.text)];
      found.set(String(index + 1), await this.#at(relation && related.get(relation.attributes.id)));
    }
    return found;
  }

  /** WPS Office's pictures in cells, by the name that a cell's `DISPIMG` formula gives. */
  async inWpsCells(): Promise<Map<string | undefined, Picture | undefined>> {
    const part = partNamed(this.#archive, 'cellimages.xml');
    const related = await relatedParts(this.#archive, part ?? '');
    const found = new Map<string | undefined, Picture | undefined>();
    for (const picture of await elementsIn(this.#archive, part, 'pic'))
      found.set(descendants(picture, 'cNvPr')[0]?.attributes.name ?? '', await this.#embedded(picture, related));
    return found;
  }

  #embedded(picture: XmlElement, related: Map<string | undefined, string>): Promise<Picture | undefined> {
    return this.#at(related.get(descendants(picture, 'blip')[0]?.attributes.embed));
  }

  async #at(part: string | undefined): Promise<Picture | undefined> {
    if (part === undefined || !this.#archive.files.includes(part)) return undefined;
    const picture = this.#read.get(part) ?? { bytes: new Uint8Array(await this.#archive.read(part, LIMITS.fileBytes)) };
    this.#read.set(part, picture);
    return picture;
  }
}
