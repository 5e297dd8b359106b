// How near is near enough, for every part of the solver.

// Arithmetic

/** What is left of a zero after a few operations. */
export const DUST = 1e-11;

/** What is left of a zero after elimination in the linear table. */
export const NEGLIGIBLE = 1e-9;

/** Two results of floating-point algebra are the same number. Chains of roots and arcsines lose about half the digits. */
export const ARITHMETIC_NOISE = 1e-6;

/** Of the shortest given length to the longest. Below it, the smallest angle is lost in rounding. */
export const LEAST_RATIO = 1e-5;

/** A closed form is a value's if they differ by no more than this share. */
export const CLOSED_FORM = 2e-13;

/** The checker's trial numbers meet a premise, and they agree with a conclusion. */
export const CHECKER_MEETS = 1e-12;
export const CHECKER_AGREES = 1e-5;

// Constructed figures

/** A constructed figure meets a condition. The residual is in units of the figure's own size. */
export const CONVERGED = 1e-11;

/** Two values on constructed figures are the same. Where a solution is a double root, it has only half the digits. */
export const SAME_ON_FIGURE = 1e-4;

/** Two values on the figure that guides a search are near enough for a theorem to be tried on them. */
export const ALIKE_ON_GUIDE = 2e-4;

/** The sine of the smallest angle, and the shortest distance, in a constructed figure. Less is a collapse. */
export const LEAST_SINE = 0.002;
export const LEAST_DISTANCE = 0.002;

/** A condition adds nothing if no more than this share of its gradient lies outside the span of the others'. */
export const DEPENDENT = 1e-6;

/** A figure uses this share of a number's rounding at most, so that 3 and 4 cannot be the same number. */
export const USABLE_ROUNDING = 0.998;

// Drawings. Lengths are shares of the keypoints' spread.

/** How far a well-placed keypoint may be from a stroke, as a share of the keypoints' spread: about 4 pixels. */
export const KEYPOINT_ERROR = 0.03;

/** In degrees: how far from square to the radius a line may be drawn and still be read as a tangent. */
export const APPARENT_TANGENT = 5.5;

/** In degrees: how far from square, or from parallel, the sides of a region may be drawn and still be read so. */
export const APPARENT_SHAPE = 1.8;
/** A sketch of points without keypoints meets a condition. It only has to show order and side. */
export const SKETCH_MEETS = 2e-3;

/** A point that is nearer than this to a drawn segment may be read as lying on it. */
export const OFF_LINE = 0.045;

/** In degrees: the segment must also bend less than this at that point. */
export const LOOKS_STRAIGHT = 174;

/** Points that are further than this from one line were not drawn on one. */
export const CLEARLY_OFF_LINE = 0.12;

/** Keypoints that are nearer than this may be one point that was placed twice. */
export const LOOKS_APART = 0.08;

/** As a share of the radius: a point that is nearer than this to a circle may be read as lying on it. */
export const OFF_CIRCLE = 0.04;

/** In degrees: how far from square the radius to the contact of a stated tangent may be drawn. That keypoint is often off along the line. */
export const CONTACT_SLANT = 13;

/** In degrees: the end of a stated median or altitude that is drawn further than this from the side is not on it. */
export const FOOT_BEND = 12;

/** As a share of a regular polygon's radius: how far its centre may be drawn off. */
export const OFF_CENTRE = 0.14;

/** In degrees: how far from a right angle an angle must be drawn to be read as acute or obtuse. */
export const CLEARLY_OBLIQUE = 4;

/** In degrees: from here on, two letters do not tell which of the two arcs they name. */
export const NEAR_SEMICIRCLE = 170;

/** In degrees: how far two rays must be from one direction and from opposite ones, and a triangle from flat, for their order to count. */
export const TRUSTING = { narrow: 1.5, straight: 0, flat: 3 };

/** The same after a contradiction that rested on such an order. An angle that is drawn as 170° may be one of 185°. */
export const DOUBTING = { narrow: 8, straight: 22, flat: 22 };

/** The same in a constructed figure, in which only what is truly straight looks so. */
export const TRUE_TO_SCALE = { narrow: 0.01, straight: 0.01, flat: 0.01 };
