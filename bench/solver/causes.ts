import type { Formalizer } from './cases.ts';

// Model-labelled, from each problem's text, literals, keypoints and, where there is one, its diagram.

const IN_EVERY_SET = {
  3008: 'The question asks for a right angle, and the key is that of another angle.',
  3719: 'The literals give EF both as x and as 4; the 4 belongs to another segment.',
  5427: 'The proportion BT/RT = ES/LS is written as RT = ES.',
  5447: 'The diagonal 2√2 is written as 2.',
  7539: 'No literal says that the perpendiculars bisect the sides.',
  7940: 'The key is the length of EC, and the goal is EB.',
  8567: 'The sum of angles 6 and 8 is written as angle 6 twice.',
};
const WRONG_CORRESPONDENCE = 'Similar lists the corners so that a long side matches a short one.';
const WRONG_CORNERS = 'The goal names the foot of the height as a corner of the parallelogram.';
const WRONG_POLYGON = 'The goal names the whole outline, not the coloured triangle.';

/** Why each wrong value on PGPS9K differs from its key, by problem. */
export const PGPS9K_WRONG_VALUES: Record<Formalizer, Record<string, string>> = {
  gpt4o: {
    ...IN_EVERY_SET,
    2627: 'The goal names half of the triangle.',
    3144: 'The tangent KL is missing, and the 66° that stands in for it does not fit the lengths.',
    7716: 'The radius 6√3 is written as 6.',
    8644: WRONG_CORRESPONDENCE,
    8946: WRONG_POLYGON,
  },
  internvl3: {
    ...IN_EVERY_SET,
    2053: 'The goal describes another region than the shaded one.',
    5678: WRONG_CORNERS,
    3716: WRONG_POLYGON,
    8644: WRONG_CORRESPONDENCE,
  },
  qwen25vl32b: {
    ...IN_EVERY_SET,
    218: 'A literal states a wrong perimeter outright.',
    1632: 'A ratio of two angles is written as a measure of 6.',
    2504: 'The length 30 is put on QR instead of TB.',
    5678: WRONG_CORNERS,
    3716: WRONG_POLYGON,
    8946: WRONG_POLYGON,
  },
};

/** A random sample of the misses on Geometry3K's train split, by cause. Some have been mended since it was drawn. */
export const GEOMETRY3K_MISSES = {
  /** A literal or a keypoint says what the diagram does not. */
  wrongLabel: [
    14, 68, 80, 253, 306, 407, 443, 446, 456, 511, 551, 556, 567, 616, 656, 680, 733, 797, 871, 890, 903, 913, 950, 989,
    1070, 1081, 1103, 1188, 1207, 1214, 1215, 1268, 1316, 1375, 1437, 1454, 1500, 1550, 1553, 1583, 1616, 1619, 1699,
    1704, 1758, 1784, 1811, 1850, 1877, 1950, 1951, 1960, 2020, 2073,
  ],
  /** A mark, measure or incidence that the solution needs has no literal. */
  missingLabel: [
    9, 74, 284, 523, 558, 687, 857, 909, 1162, 1275, 1463, 1555, 1622, 1631, 1854, 1880, 1984, 2022, 2052, 2062,
  ],
  /** The goal is a shaded region that no literal defines. */
  onlyInPixels: [530, 708, 941, 1043, 1074, 1087, 1273, 1485, 1528, 1866],
  /** The labels are faithful, and no figure has those measures. */
  impossibleAsPrinted: [75, 552, 773, 868, 1791, 1826],
  wrongKey: [86, 906],
  solver: [615, 834, 961, 1096, 1398, 1407, 1617],
  wrongFromCorrectLabels: [254],
};
