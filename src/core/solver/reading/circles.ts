import { only } from '../../common/lists.ts';
import { printLiteral } from '../../language/print.ts';
import { isCall, type Term } from '../../language/term.ts';
import type { FigureCircle, IncidenceSource } from '../figure/incidence.ts';
import { distance } from '../figure/layout.ts';
import type { Points } from './entries.ts';

/** Points whose drawn distances from one centre differ by more than this factor are on different circles. */
const CONCENTRIC_FACTOR = 1.22;

export const isRadiusPlaceholder = (name: string): boolean => /^radius_/.test(name);

export function tagOf(circle: Term): string | undefined {
  return isCall(circle) && circle.args[1] ? printLiteral(circle.args[1]) : undefined;
}

/** Collects the mentions of circles, and works out which of them are the same. */
export class CircleSurvey {
  readonly #points: Points;
  readonly #mentions: FigureCircle[] = [];

  constructor(points: Points) {
    this.#points = points;
  }

  get centres(): number[] {
    return [...new Set(this.#mentions.map(({ centre }) => centre))];
  }

  add(centre: number, tag?: string, points: readonly number[] = [], source?: IncidenceSource): void {
    const tags = tag === undefined ? [] : [tag];
    const members = points.filter((point) => point !== centre);
    this.#mentions.push({ centre, tags, points: members, sources: new Map(members.map((point) => [point, source])) });
  }

  circles(): FigureCircle[] {
    const byCentre = [...Map.groupBy(this.#mentions, ({ centre }) => centre)].sort(([a], [b]) => a - b);
    return byCentre.flatMap(([, mentions]) => this.#concentric(mentions));
  }

  #concentric(mentions: FigureCircle[]): FigureCircle[] {
    const circles: FigureCircle[] = [];
    const urgency = ({ tags, points }: FigureCircle): number => 2 * Number(points.length > 0) + tags.length;
    for (const mention of mentions.toSorted((a, b) => urgency(b) - urgency(a))) {
      const home = this.#homeOf(mention, circles);
      if (!home) circles.push(mention);
      else {
        home.tags = [...new Set([...home.tags, ...mention.tags])];
        home.points = [...new Set([...home.points, ...mention.points])].sort((a, b) => a - b);
        home.sources = new Map([...mention.sources, ...home.sources]);
      }
    }
    return circles;
  }

  #homeOf(mention: FigureCircle, circles: FigureCircle[]): FigureCircle | undefined {
    const [tag] = mention.tags;
    const sharing = circles.find(
      ({ tags, points }) => tags.includes(tag as string) || points.some((point) => mention.points.includes(point)),
    );
    if (sharing) return sharing;
    if (mention.points.length === 0) {
      return tag === undefined ? circles[0] : only(circles.filter(({ tags }) => tags.every(isRadiusPlaceholder)));
    }
    const radius = ({ centre, points }: FigureCircle): number =>
      distance(this.#points.positions, centre, points[0] as number);
    const differs = (circle: FigureCircle): boolean =>
      Math.abs(Math.log(radius(circle) / radius(mention))) > Math.log(CONCENTRIC_FACTOR);
    return tag === undefined ? circles.find((circle) => !differs(circle)) : undefined;
  }
}
