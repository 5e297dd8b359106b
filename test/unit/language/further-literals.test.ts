import { describe, expect, it } from 'vitest';
import { DrawnFigure } from '../../../src/core/audit/drawn-figure.ts';
import { misfitsOf } from '../../../src/core/audit/misfits.ts';
import { fillPrompt } from '../../../src/core/chat/prompts.ts';
import { factsOf } from '../../../src/core/compare/differences.ts';
import { diagnose, slotAt } from '../../../src/core/language/diagnose.ts';
import { printMath } from '../../../src/core/language/math.ts';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { partsOfLiteral } from '../../../src/core/language/parts.ts';
import { printLiteral } from '../../../src/core/language/print.ts';
import { writeClauses } from '../../../src/core/parsers/clauses/write.ts';
import { similarity } from '../../../src/core/similarity/similarity.ts';
import { figureOf } from '../../support/figures.ts';

const termOf = (text) => parseLiteral(text).term;
const READINGS = [
  ['Collinear(A,B,C,D)', 'A, B, C, D are collinear', 'AB BC CD'],
  ['Concyclic(ABCD)', 'A, B, C, D are concyclic', ''],
  ['Equals(Angle(Line(A,B),CD),40)', 'm∠(AB, CD) = 40', 'AB CD'],
  ['IsReflectionOf(P,Q,AB)', 'P is the reflection of Q in AB', 'PQ AB'],
  ['Find(MinOf(PA+PB))', 'find the least value of PA + PB', 'PA PB'],
];

describe('collinear and concyclic points, angles between lines, reflections and extremes', () => {
  it.each(READINGS)('%s is read, printed and lit up', (text, reads, lit) => {
    expect(diagnose(text, new Set())).toEqual([]);
    expect(printMath(termOf(printLiteral(termOf(text)))).text).toBe(reads);
    expect(
      partsOfLiteral(text, [])
        .segments.map((ends) => ends.join(''))
        .join(' '),
    ).toBe(lit);
  });

  it.each([
    ['Collinear(A,B)', 'Expected Collinear(point, point, point, …)'],
    ['Concyclic(A,B,C,A)', 'It has A where another point must stand'],
    ['Find(Angle(A,B))', 'Expected Angle(point, point, point)'],
    ['IsReflectionOf(A,P,AB)', 'It has A where another point must stand'],
    ['Equals(MaxOf(AB),3)', 'MaxOf can only stand directly in Find'],
  ])('%s gets a message', (text, message) => {
    expect(diagnose(text, new Set())[0].message).toContain(message);
  });

  it('are offered to typists and to models', () => {
    expect(slotAt('Find(Angle(')).toContain('line');
    expect(fillPrompt('{{predicates}}')).toMatch(
      /Angle\(line, line\).*MaxOf.*MinOf.*Collinear.*Concyclic.*IsReflectionOf/s,
    );
  });

  it.each([
    ['Collinear(A,B,C)', 'Collinear(B,C,A)', true],
    ['Concyclic(A,B,C,D)', 'Concyclic(A,C,B,D)', true],
    ['Find(Angle(AB,CD))', 'Find(MeasureOf(Angle(DC,XA)))', true],
    ['IsReflectionOf(P,Q,AB)', 'IsReflectionOf(Q,P,BX)', true],
    ['Find(MinOf(PA+PB))', 'Find(MinOf(BP+AP))', true],
    ['Find(MinOf(PA))', 'Find(MaxOf(PA))', false],
    ['IsReflectionOf(P,Q,AB)', 'IsReflectionOf(A,B,PQ)', false],
    ['Find(Angle(AB,AP))', 'Find(Angle(B,A,P))', false],
    ['Collinear(A,P,Q)', 'PointLiesOnLine(P,AQ)', false],
  ])('%s is %s: %s', (one, other, isSame) => {
    const [ours, theirs] = [one, other].map((text) => figureOf([text, 'Collinear(X,A,B)']));
    expect(similarity(ours, theirs, 'canonical').jaccard === 1).toBe(isSame);
  });

  it.each([
    [['PointLiesOnLine(B,AC)'], 'Collinear(C,A,B)', true],
    [['Collinear(C,A,B)'], 'PointLiesOnLine(B,AC)', false],
    [[...'ABCD'].map((point) => `PointLiesOnCircle(${point},Circle(O))`), 'Concyclic(A,C,B,D)', true],
    [['Concyclic(A,B,C,E)'], 'Concyclic(A,C,B,D)', false],
    [['Perpendicular(AB,CD)'], 'Equals(Angle(CD,AB),90)', true],
  ])('%s says %s: %s', (literals, text, says) => {
    const [ours, theirs] = factsOf(figureOf(literals).literals, figureOf([text]).literals);
    expect(ours.say(theirs.all[0])).toBe(says);
  });

  it.each([
    ['Collinear(A,B,O)', 'Collinear(A,B,P)', 'A, B, P are drawn 80 px from lying on one line'],
    ['Concyclic(A,P,B,Q)', 'Concyclic(A,P,B,O)', 'from lying on one circle'],
    ['IsReflectionOf(P,Q,AB)', 'IsReflectionOf(P,Q,AR)', 'from the mirror image of Q in AR'],
    ['Equals(Angle(AB,PQ),90)', 'Equals(Angle(AB,PQ),40)', 'AB and PQ are drawn at 90°'],
    ['Equals(Angle(AB,AR),135)', 'Equals(Angle(AB,AR),90)', 'AB and AR are drawn at 45°'],
  ])('the keypoints bear out %s, and not %s', (right, wrong, shows) => {
    const points = { O: [200, 202], A: [100, 200], B: [300, 200], P: [260, 120], Q: [260, 280], R: [200, 100] };
    const drawn = new DrawnFigure({ formalization: figureOf([], points) });
    const findings = (text) => misfitsOf(drawn, termOf(text)).filter(({ excess }) => excess >= 1);
    expect(findings(right)).toEqual([]);
    expect(findings(wrong)[0].shows).toContain(shows);
  });

  it("are left for the companion file, since PGPS9K's clauses cannot say them", () => {
    const texts = READINGS.map(([text]) => text);
    const { structure, semantics, left } = writeClauses(figureOf(texts));
    expect([structure, semantics, left.map(({ text }) => text)]).toEqual([[], [], texts]);
  });
});
