import { BOTH_HOSTS, expect, test } from './studio.ts';

test('a point placed at high zoom is on the same pixel after a restart', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const corner = await studio.position('B');
  const place = { x: corner.x - 20, y: corner.y - 40 };
  await studio.press('+', '+', '+', '+', 'p');
  await page.mouse.click(...(await studio.onScreen(place)));
  await studio.press('f');
  await studio.saved();
  await studio.start();
  await studio.open('right-triangle');
  expect(await studio.position('D')).toEqual({ x: expect.closeTo(place.x, 0), y: expect.closeTo(place.y, 0) });
});

test('a typed position is nudged exactly, and an empty one is refused', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  const x = page.getByRole('textbox', { name: 'x', exact: true });
  await studio.select('a');
  await studio.press('x');
  await page.keyboard.type('12.5');
  await studio.press('Enter', 'ArrowRight');
  await expect(x).toHaveValue('13.5');
  await studio.press('x', 'Delete', 'Enter');
  await expect(page.getByRole('status')).toHaveText('A position must be a number.');
  await expect(x).toHaveValue('13.5');
});

test(
  'a restart keeps the place in the list and undo, which never reaches a problem out of sight',
  BOTH_HOSTS,
  async ({ studio }) => {
    await studio.startOnSample('right-triangle');
    const start = await studio.position('A');
    const aside = { x: start.x + 30, y: start.y - 30 };
    await studio.drag(start, aside, () => studio.press('Escape'));
    expect(await studio.position('A')).toEqual(start);

    await studio.drag(start, aside);
    const moved = await studio.position('A');
    expect(moved).not.toEqual(start);
    await studio.press('j', 'Control+z');
    await studio.showing('angle-sum');
    await studio.press('k');
    await studio.showing('right-triangle');
    expect(await studio.position('A')).toEqual(moved);

    await studio.press('Control+z', 'j');
    await studio.saved();
    await studio.start();
    await studio.showing('angle-sum');
    await studio.open('right-triangle');
    expect(await studio.position('A')).toEqual(start);
    await studio.press('Control+Shift+z');
    expect(await studio.position('A')).toEqual(moved);
  },
);

test('renaming and merging rewrite the literals, each as one undo step', async ({ studio }) => {
  const page = await studio.startOnSample('right-triangle');
  await studio.select('A');
  await studio.press('r');
  await page.keyboard.type('Q');
  await studio.press('Enter');
  await expect(studio.literal('Line(Q, ')).toHaveCount(3);
  await expect(studio.verdict).toContainText('Answer 13');
  await expect(studio.similarity).toContainText('Jaccard 0.25');
  await studio.press('Shift+J');
  await expect(studio.similarity).toContainText('Jaccard 1.00');

  await studio.select('BC');
  await studio.press('m');
  await expect(studio.literal('Line(B, B)')).toHaveCount(1);
  await studio.press('Control+z', 'Control+z');
  await expect(studio.literal('Perpendicular(Line(A, B), Line(A, C))')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('strokes are drawn and deleted, and all points move at once', async ({ studio }) => {
  const page = await studio.startOnSample('quadrilateral-angles');
  await page.getByRole('button', { name: 'Show the keypoints' }).click();
  const strokes = page.getByRole('group', { name: 'Lines, circles and arcs' }).getByRole('button');
  for (const [names, key] of [
    ['AC', 'l'],
    ['AB', 'c'],
    ['AD', 'c'],
    ['ABD', 'a'],
  ]) {
    await studio.select(names);
    await studio.press(key);
  }
  await expect(strokes).toContainText(['AC', '⊙A', '⊙A', 'arc BD']);
  await strokes.last().click();
  await studio.press('Delete');
  await expect(strokes.last()).toHaveText('⊙A');

  const start = await studio.position('C');
  await studio.press('g', 'Shift+ArrowDown', 'v');
  expect(await studio.position('C')).toEqual({ x: start.x, y: start.y + 10 });
  await expect(page.getByText("Offset from the source's coordinates: 0, 10 px")).toBeVisible();
});
