import { withArticle } from '../../common/numbers.ts';
import { polygonWith } from '../../language/predicates.ts';
import type { RelationName } from '../../relations/definitions.ts';
import { quantitiesIn } from '../algebra/expression.ts';
import { expressionsOf, type Fact, premisesOf, type Relation } from '../facts/claim.ts';
import type { ProofStep } from '../verdict.ts';
import { isConstant, isOperation } from './working/rewrite.ts';

/** What a step concludes: a relation, or an equation about angles, about a right angle, about a sum of angles, about one with a reflex angle, or about anything else. */
type Subject = RelationName | 'angles' | 'rightAngle' | 'angleSum' | 'reflex' | 'other';

/** A theorem that gives several things has words for each. */
type Rule = string | ({ other: string } & Partial<Record<Subject, string>>);

/**
 * In words, what each theorem says whose name does not. `§` is the most specific kind that the figure is known to be, and
 * `Σ` is the sum of its angles.
 */
const RULES: Record<string, Rule> = {
  'Angle addition': 'adjacent angles add up to the whole angle',
  'Angles around a point': 'the angles around a point add up to 360°',
  'Four angles around a point': 'the angles around a point add up to 360°',
  'Definition of a midpoint': 'a midpoint halves its segment',
  'Definition of an angle bisector': 'a bisector halves its angle',
  'Linear pair': 'angles on a straight line add up to 180°',
  'Perpendicular bisector theorem': 'a point on the perpendicular bisector of a segment is equally far from its ends',
  'Perpendicular lines': 'perpendicular lines form right angles',
  'Segment addition': 'the parts of a segment add up to the whole',
  'Vertical angles': 'vertical angles are equal',
  'Alternate interior angles': 'alternate interior angles are equal',
  'Consecutive interior angles': 'consecutive interior angles add up to 180°',
  'Corresponding angles': 'corresponding angles are equal',
  'Converse of alternate interior angles': 'equal alternate interior angles make lines parallel',
  'Converse of consecutive interior angles': 'consecutive interior angles that add up to 180° make lines parallel',
  'Angles that perpendicular lines make with a transversal':
    'two perpendicular lines make complementary angles with a third line',
  'Intercept theorem': 'parallel lines cut transversals in proportion',
  'Perpendicular transversal': 'a line perpendicular to one of two parallels is perpendicular to the other',
  'Triangle proportionality theorem': 'a parallel to one side of a triangle divides the other two in proportion',
  'Two lines parallel to a third': 'two lines that are parallel to a third are parallel',
  'Two lines perpendicular to a third': 'two lines that are perpendicular to a third are parallel',
  'Altitude of an isosceles triangle': 'the altitude to the base of an isosceles triangle bisects the base',
  'Median of an isosceles triangle': 'the median to the base of an isosceles triangle is perpendicular to it',
  'Converse of the isosceles triangle theorem': 'sides opposite equal angles are equal',
  'Isosceles triangle theorem': 'the base angles of an isosceles triangle are equal',
  'Exterior angle theorem': 'an exterior angle is the sum of the two remote interior angles',
  'Triangle angle sum': 'the angles of a triangle add up to 180°',
  'Median to the hypotenuse': 'the median to the hypotenuse is half the hypotenuse',
  'Centroid theorem': 'the centroid divides each median in the ratio 2 to 1',
  'Angles of a parallelogram': {
    angleSum: 'consecutive angles of a § add up to 180°',
    other: 'opposite angles of a § are equal',
  },
  'Definition of a parallelogram': {
    parallelogram: 'a quadrilateral with two pairs of parallel sides is a parallelogram',
    other: 'opposite sides of a § are parallel',
  },
  'Diagonals of a parallelogram bisect each other': 'the diagonals of a § bisect each other',
  'The diagonals of a parallelogram halve each other': 'the diagonals of a § bisect each other',
  'Opposite sides of a parallelogram': {
    parallel: 'opposite sides of a § are parallel',
    other: 'opposite sides of a § are equal',
  },
  'Properties of a rectangle': {
    angles: 'the angles of a § are right angles',
    other: 'the diagonals of a § are equal',
  },
  'Properties of a rhombus': {
    perpendicular: 'the diagonals of a § are perpendicular',
    bisects: 'the diagonals of a § bisect its angles',
    other: 'the sides of a § are equal',
  },
  'Diagonals of a kite are perpendicular': 'the diagonals of a § are perpendicular',
  'Properties of a kite': {
    angles: 'the triangles on either side of the diagonal are congruent by SSS',
    other: 'two points that are equally far from the ends of a segment lie on its perpendicular bisector',
  },
  'Definition of a kite': 'a kite has two pairs of equal adjacent sides',
  'Properties of an isosceles trapezoid': {
    angles: 'the base angles of an isosceles trapezoid are equal',
    other: 'an isosceles trapezoid has equal legs and equal diagonals',
  },
  'Length of the median of a trapezoid': 'the median of a trapezoid is half the sum of the bases',
  'Height of an isosceles trapezoid':
    'the Pythagorean theorem for a leg, the height and half the difference of the bases',
  'Height of a right trapezoid':
    'the Pythagorean theorem for the slanted leg, the height and the difference of the bases',
  'Definition of perimeter': 'the perimeter is the sum of the sides',
  'Polygon angle sum': {
    reflex: 'the angles of a § add up to Σ, and at a corner that points inwards its angle is 360° less the outer one',
    other: 'the angles of a § add up to Σ',
  },
  'Properties of a regular polygon': {
    angles: 'the angles of a § are equal and add up to Σ',
    other: 'the sides of a § are equal',
  },
  'Sides of an equilateral polygon': 'the sides of a § are equal',
  'Arc addition': 'adjacent arcs add up to the whole arc',
  'Arcs of a full circle': 'the arcs of a circle add up to 360°',
  'Area of a circle': 'the formula for the area of a circle',
  'Area of a sector': 'a sector has the share of the circle’s area that its arc has of 360°',
  'Central angle': 'an arc has the measure of its central angle',
  'Circumference of a circle': 'the formula for the circumference of a circle',
  'Diameter of a circle': 'a diameter is twice the radius',
  'Inscribed angle theorem': 'an inscribed angle is half the arc that it intercepts',
  'Inscribed angles on the same arc': 'inscribed angles on the same arc are equal',
  'Length of an arc': 'an arc has the share of the circumference that its measure has of 360°',
  'Opposite angles of a cyclic quadrilateral': 'opposite angles of an inscribed quadrilateral add up to 180°',
  'Radius of a circle': 'a segment from the centre to the circle is a radius',
  "Thales's theorem": 'an angle inscribed in a semicircle is a right angle',
  'A perpendicular from the centre bisects a chord': {
    angles: 'a perpendicular from the centre to a chord bisects the chord, its arc and its central angle',
    other: 'a perpendicular from the centre bisects a chord',
  },
  'A perpendicular from the centre halves a chord': {
    angles: 'a perpendicular from the centre to a chord bisects the chord and its central angle',
    other: 'a perpendicular from the centre bisects a chord',
  },
  'Angle between intersecting chords': 'the angle between two chords is half the sum of the arcs that they intercept',
  'Length of a chord': 'half a chord is the radius times the sine of half its arc',
  'A tangent and a secant from a point': {
    angles: 'the angle between a tangent and a secant is half the difference of the arcs that they intercept',
    other: 'the tangent-secant theorem',
  },
  'Two secants from a point': {
    angles: 'the angle between two secants is half the difference of the arcs that they intercept',
    other: 'the intersecting secants theorem',
  },
  'Two tangents from a point': {
    angleSum: 'the angle between two tangents and the minor arc between them add up to 180°',
    other: 'tangent segments from one point are equal',
  },
  'Angle between a tangent and a chord': 'the angle between a tangent and a chord is half the arc that it intercepts',
  'Centres of tangent circles': 'the centres of tangent circles are in line with the point where they touch',
  "Pitot's theorem": 'the two pairs of opposite sides of a circumscribed quadrilateral have equal sums',
  'Distance along a perpendicular': 'the distance from a line is measured along a perpendicular',
  'Height from an angle': 'sine is opposite over hypotenuse, in the right triangle that the height forms',
  'Height of an isosceles triangle':
    'the height of an isosceles triangle bisects the base, and the Pythagorean theorem applies to each half',
  'Area addition': 'the areas of the parts add up to the whole',
  'Area from base and height': 'the formula for the area of a § from its base and height',
  'Area from perpendicular diagonals':
    'a quadrilateral with perpendicular diagonals has half their product as its area',
  'Area from sides and angles': 'the formula for the area of a § from its sides and the angles between them',
  'Area from the inscribed circle': 'the area is half the perimeter times the radius of the inscribed circle',
  'Area of a parallelogram': 'the area of a § is base times height',
  'Area of a rectangle': 'the area of a § is length times width',
  'Area of a regular polygon':
    'a § consists of one isosceles triangle for each side, whose height is half the side over the tangent of half the central angle',
  'Area of a right triangle': 'the area of a right triangle is half the product of its legs',
  'Area of a trapezoid': 'the area of a trapezoid is half the sum of the bases times the height',
  'Area of a triangle': 'the area of a triangle is half the base times the height',
  'Areas of similar figures': 'the ratio of the areas of similar figures is the square of the ratio of their sides',
  'Perimeters of similar figures': 'the perimeters of similar figures are in the ratio of their sides',
  'Heights of similar figures': 'the heights of similar figures are in the ratio of their sides',
  'Corresponding segments of similar triangles':
    'SAS similarity, as the whole triangles have equal angles and proportional sides',
  'Corresponding parts of congruent figures': 'corresponding parts of congruent figures are equal',
  'Corresponding parts of similar figures': {
    angles: 'corresponding angles of similar figures are equal',
    other: 'corresponding sides of similar figures are in proportion',
  },
  'Centre of a regular polygon': {
    angles: 'the radii of a § cut it into congruent isosceles triangles',
    other: 'a radius, an apothem and half a side of a § form a right triangle, with half a central angle at the centre',
  },
  'Centre of the inscribed circle': 'a § has the same centre as its inscribed circle',
  'Centre of the circumscribed circle': 'the circumcentre is the centre of the circle through the vertices',
  'Height of a trapezoid': 'the height of a trapezoid is the distance between its bases',
  'Height of a rhombus or an equilateral triangle':
    'the height of a § is the distance from a vertex to the opposite side',
  'Projection of the legs on a base':
    'the two heights cut the longer base into the shorter base and a part beneath each leg',
  'Segments that are divided in the same ratio':
    'the parts of segments that are divided in the same ratio are in proportion',
  'Definition of the scale factor': 'the scale factor is the ratio of corresponding sides',
  'Geometric mean theorem': 'the geometric mean theorem for right triangles',
  'Triangle midsegment theorem': 'a midsegment of a triangle is parallel to the third side, and half as long',
  'Trapezoid midsegment theorem': 'the midsegment of a trapezoid is parallel to the bases, and half their sum',
  'Area of a square': 'the area of a square is the square of its side',
  'Area of a rhombus': 'the area of a § is half the product of its diagonals',
  'Area of a kite': 'the area of a kite is half the product of its diagonals',
  'Area of a rectangle from two sides': 'the area of a § is length times width',
  'Area of an equilateral triangle': 'the formula for the area of an equilateral triangle',
  'Area of a triangle from its base and height': 'the area of a triangle is half the base times the height',
  'Area of a parallelogram from its base and height': 'the area of a § is base times height',
  'Area of a trapezoid from its bases and height':
    'the area of a trapezoid is half the sum of the bases times the height',
  'Exterior angle of a cyclic quadrilateral':
    'an exterior angle of an inscribed quadrilateral equals the opposite interior angle',
  'Angles on a straight line': 'angles on a straight line add up to 180°',
  'Alternate exterior angles': 'alternate exterior angles are equal',
  'Converse of corresponding angles': 'equal corresponding angles make lines parallel',
  'Opposite sides of a rectangle': 'opposite sides of a § are equal and parallel',
  'Sides of a rhombus': { parallel: 'opposite sides of a § are parallel', other: 'the sides of a § are equal' },
  'Angles of a rhombus': {
    angleSum: 'consecutive angles of a § add up to 180°',
    other: 'opposite angles of a § are equal',
  },
  'Properties of a square': {
    rightAngle: 'the angles of a square are right angles',
    angles: 'the diagonals of a square bisect its right angles',
    parallel: 'opposite sides of a square are parallel',
    other: 'a square has equal sides and equal diagonals',
  },
  'Diagonal of a square': 'a diagonal cuts a square into two 45°-45°-90° triangles',
  'Perimeter of a parallelogram': 'the perimeter is the sum of the sides, and opposite sides of a § are equal',
  'Perimeter of a rectangle': 'the perimeter is the sum of the sides, and opposite sides of a § are equal',
  'Perimeter of a rhombus': 'a § has four equal sides',
  'Perimeter of a square': 'a § has four equal sides',
  'Perimeter of a regular polygon': 'the sides of a § are equal',
  'Sides of a 30°-60°-90° triangle': 'the ratios of the sides of a 30°-60°-90° triangle',
  'Sides of a 45°-45°-90° triangle': 'the ratios of the sides of a 45°-45°-90° triangle',
  'Angles of an isosceles right triangle': 'the acute angles of an isosceles right triangle are 45°',
  'Properties of an equilateral triangle': {
    angles: 'each angle of an equilateral triangle is 60°',
    other: 'the sides of an equilateral triangle are equal',
  },
  'Definition of cosine': 'cosine is adjacent over hypotenuse',
  'Definition of sine': 'sine is opposite over hypotenuse',
  'Definition of tangent': 'tangent is opposite over adjacent',
};

/** The most specific first. */
const KINDS: readonly RelationName[] = [
  'square',
  'rectangle',
  'rhombus',
  'parallelogram',
  'kite',
  'regular',
  'equilateral',
  'polygon',
];

/** The theorem in words, as it applies to this step. */
export function ruleOf(fact: Fact, name: string): Pick<ProofStep, 'rule'> {
  const rule = RULES[name];
  if (rule === undefined) return {};
  const words =
    typeof rule === 'string'
      ? rule
      : (subjectsOf(fact)
          .map((each) => rule[each])
          .find(Boolean) ?? rule.other);
  const shapes = premisesOf(fact).flatMap(({ claim }) => (claim.kind === 'relation' ? [claim] : []));
  const shape = KINDS.map((kind) => shapes.find((each) => each.name === kind)).find(Boolean);
  const angleSum = 180 * ((shape?.args.length ?? 0) - 2);
  return { rule: words.replace('a §', withArticle(kindOf(shape))).replace('Σ', `${angleSum}°`) };
}

function subjectsOf({ claim }: Fact): Subject[] {
  if (claim.kind === 'relation') return [claim.name];
  const sides = expressionsOf(claim);
  if (![...quantitiesIn(sides)].every(({ kind }) => kind === 'angle' || kind === 'arc')) return [];
  if (isOperation(sides[0], 'Add') && sides.some(isConstant)) {
    const hasReflex = sides[0].args.some((term) => isOperation(term, 'Sub') && term.args[0] === 360);
    return [...(hasReflex ? (['reflex'] as const) : []), 'angleSum', 'angles'];
  }
  return sides[1] === 90 ? ['rightAngle', 'angles'] : ['angles'];
}

function kindOf(shape: Relation | undefined): string {
  if (!shape) return 'polygon';
  const { name, args } = shape;
  const polygon = polygonWith(args.length).toLowerCase();
  if (name === 'polygon') return polygon;
  if (name !== 'regular' && name !== 'equilateral') return name;
  return `${args.length === 3 ? 'equilateral' : name} ${polygon}`;
}
