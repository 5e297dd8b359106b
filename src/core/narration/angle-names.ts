import type { ProofStep, Statement } from '../solver/verdict.ts';
import { isIncidence } from './clauses.ts';
import type { Sight } from './names.ts';

/** An angle of three plain letters, in Unicode or in LaTeX. */
const ANGLE = /(∠|\\angle )([A-Z])([A-Z])([A-Z])(?![\d'_])/g;

/**
 * Labels often name an angle by the tip of a ray, which has no name in the picture. A reader gets another point of that ray:
 * one that has a name, or that the proof needs anyway.
 */
export function withPlainAngleNames(proof: readonly ProofStep[], { scene, printed }: Sight): ProofStep[] {
  const needed = proof
    .flatMap(({ conclusion, premises }) => [conclusion, ...premises])
    .filter(
      ({ relation }) =>
        relation === 'onCircle' || !(isIncidence(relation) || relation === 'parallel' || relation === 'perpendicular'),
    )
    .flatMap(({ text, points = [] }) => points.filter((point) => text.replace(ANGLE, '').includes(point)));
  const endFor = (vertex: string, end: string): string => {
    const ray =
      scene
        .raysFrom(vertex)
        .map((each) => each.map(({ name }) => name))
        .find((names) => names.includes(end)) ?? [];
    const choices = [end, ...ray].filter((name) => name.length === 1);
    return choices.find((name) => printed.has(name)) ?? choices.find((name) => needed.includes(name)) ?? end;
  };
  const respelled = (formula: string): string =>
    formula.replace(ANGLE, (_, sign, a, vertex, b) => `${sign}${endFor(vertex, a)}${vertex}${endFor(vertex, b)}`);
  const renamed = <Said extends Statement>(said: Said): Said => {
    const text = respelled(said.text);
    if (text === said.text) return said;
    const inAngles = [...text.matchAll(ANGLE)].flatMap((match) => match.slice(2));
    const others = (said.points ?? []).filter((point) => text.replace(ANGLE, '').includes(point));
    return { ...said, text, latex: respelled(said.latex), points: [...new Set([...others, ...inAngles])] };
  };
  return proof.map(({ rejected, ...step }) => ({
    ...step,
    conclusion: renamed(step.conclusion),
    premises: step.premises.map(renamed),
    working: step.working?.map(renamed),
    shared: step.shared?.map(renamed),
    rejected: rejected && { root: renamed(rejected.root), gives: rejected.gives && renamed(rejected.gives) },
    sameAngles: step.sameAngles
      ?.map(([one, other]): [Statement, Statement] => [renamed(one), other])
      .filter(([one, other]) => one.text !== other.text),
  }));
}
