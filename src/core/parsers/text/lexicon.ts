import { editDistance } from '../../language/spelling.ts';

/** The grammar's word first, then whatever else means the same. A sign and its name are one word. */
const SYNONYMS = String.raw`
angle ∠ ∡ ∢ \angle \measuredangle
triangle △ Δ ∆ ▵ \triangle \Delta \bigtriangleup \vartriangle
circle ⊙ ◯ ○ ⨀ \odot \bigodot
parallelogram ▱ □ \parallelogram \square \Box
arc ⁀ ⌒ ⌢ ◠ \widehat \overarc \arc \frown \wideparen \overparen \hat
line \overline \bar \overleftrightarrow \overrightarrow \vec ray radial straight_line half_line
segment line_segment straight_segment
perpendicular ⊥ ⟂ \perp \bot
parallel ∥ ‖ // || \parallel \|
congruent ≅ ≌ ≡ \cong \equiv
similar ∼ ~ ∽ \sim \backsim
sqrt √ \sqrt square_root
frac \frac \dfrac \tfrac
pi π \pi
sin \sin sine
cos \cos cosine
tan \tan
cot \cot cotangent
theta θ \theta
alpha α \alpha
beta β \beta
gamma γ \gamma
delta δ \delta
phi φ \phi \varphi
% percent per_cent
< \lt
> \gt
l ℓ \ell
* × · ⋅ \times \cdot
/ ÷ \div divided_by
- − – — minus
+ plus
( [ {
) ] }
= ≈ \approx
is are be was were being
has have having
a an
find determine calculate compute evaluate express estimate solve solve_for work_out
prove show_that
equal equals
measure measurement size degree_measure angle_measure magnitude
length distance
radius radii
side edge side_length
perpendicular_bisector mid_perpendicular vertical_bisector
bisector angle_bisector angular_bisector
midsegment midline mid_segment
midpoint middle_point mid_point
center centre
incenter incentre inner_center
circumcenter circumcentre outer_center
orthocenter orthocentre
incircle inscribed_circle
circumcircle circumscribed_circle
scale_factor similarity_ratio
figure shape diagram picture
grey gray
coloured colored painted hatched
quadrilateral quadrangle
trapezoid trapezium trapezia
rhombus rhombi diamond
right rt right_angled
intersect meet cross cut intersecting meeting
intersection intersection_point intercept
bisect bisecting
lie located situated falls fall lands land
vertex vertices
extension extended_line extension_line prolongation
extend extends extending extended produce produced prolong
connect connects connecting join joining link
draw draws drawing drawn construct constructed
divided split partitioned dissected
divides splits partitions divide
fold folds folding folded reflect reflected reflecting flip flipped
rotate rotates rotating rotated
translate translates translating translated shift shifted slide
counterclockwise anticlockwise counter_clockwise anti_clockwise
coincide coincides overlaps
touch touching
contact tangent_point tangency touch_point
foot feet
semicircle semi_circle half_circle
exterior external
centered centred
height high
median median_line center_line
centroid barycenter gravity_center
generatrix slant_height bus_bar busbar
cone conical
`;

/** The other words that the grammar knows, so that their plurals and misspellings are recognized. */
const PLAIN_WORDS = `
point segment chord diameter tangent secant diagonal base leg hypotenuse altitude width area
perimeter circumference ratio sum difference product value variable rectangle square kite pentagon hexagon
heptagon octagon nonagon decagon dodecagon polygon sector region part section isosceles equilateral regular shaded inscribed circumscribed
complementary supplementary respectively appear degree pass`;

const GRAMMAR_WORDS = new Map<string, string>(
  [...SYNONYMS.trim().split('\n'), ...PLAIN_WORDS.trim().split(/\s+/)].flatMap((line) => {
    const spellings = line.split(' ');
    return spellings.map((spelling): [string, string] => [spelling, spellings[0] as string]);
  }),
);
const IRREGULAR_PLURALS = new Set(['radii', 'rhombi', 'vertices', 'feet', 'trapezia']);
/** Shorter words are too often one letter away from another English word. */
const MIN_CORRECTED = 7;
const LONG_WORDS = [...GRAMMAR_WORDS.keys()].filter((word) => /^[a-z]+$/.test(word) && word.length >= MIN_CORRECTED);

export interface Lexeme {
  text: string;
  isPlural: boolean;
}

/** Words of a compound are joined by `_`. */
export function lookUp(written: string): Lexeme | undefined {
  const text = GRAMMAR_WORDS.get(written);
  if (text) return { text, isPlural: IRREGULAR_PLURALS.has(written) };
  const singular = /[a-z]{3}s$/.test(written)
    ? (GRAMMAR_WORDS.get(written.slice(0, -1)) ?? GRAMMAR_WORDS.get(written.replace(/es$/, '')))
    : undefined;
  return singular ? { text: singular, isPlural: true } : undefined;
}

/** The known word that one slip of the keyboard would turn into this. */
export function corrected(written: string): Lexeme | undefined {
  if (written.length < MIN_CORRECTED) return undefined;
  const meant = LONG_WORDS.find(
    (word) =>
      word[0] === written[0] && Math.abs(word.length - written.length) <= 1 && editDistance(word, written) === 1,
  );
  return meant === undefined ? undefined : lookUp(meant);
}
