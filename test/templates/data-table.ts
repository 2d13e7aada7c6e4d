import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { expectSound, MARKUP, open, PHONE, textsOf } from './browser.ts';

const COLUMNS = [{ label: 'Name' }, { label: 'Size' }, { label: 'Kind', facet: true }];
const ROWS = [
  ['item 10', 1e300, 'a'],
  ['Émile', null, 'b'],
  ['item 9', -5, 'b'],
  ['zero', 0, null],
  ['big', 9_007_199_254_740_991, 'a'],
  ['tiny', 0.00001, 'a'],
];
const openRows = (rows: unknown[][]) => open('data-table', { columns: COLUMNS, rows });
const column = (page: Page, number: number) => textsOf(page, `td:nth-child(${number})`);
const status = (page: Page) => page.getByRole('status').textContent();

describe('the data table', () => {
  test('sorts by mouse and keyboard, with unknown values last', async () => {
    const page = await openRows(ROWS);
    const sizes = ['-5', '0', '0.00001', '9,007,199,254,740,991', '1E300'];
    await page.getByRole('button', { name: 'Size' }).click();
    expect(await column(page, 2)).toEqual([...sizes, '–']);
    await page.keyboard.press('Enter');
    expect(await column(page, 2)).toEqual([...sizes.toReversed(), '–']);
    expect(await textsOf(page, '[aria-sort=descending]')).toEqual(['Size']);
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Space');
    expect(await column(page, 1)).toEqual(['big', 'Émile', 'item 9', 'item 10', 'tiny', 'zero']);
    expect(await textsOf(page, '[aria-sort]')).toEqual(['Name']);
  });

  test('filters by words and by menu, and offers a way back', async () => {
    const page = await openRows(ROWS);
    const search = page.getByRole('searchbox');
    for (const [words, names] of Object.entries({
      emile: ['Émile'],
      '9007199': ['big'],
      '9,007': ['big'],
      '.*': [],
      ' ITEM ': ['item 10', 'item 9'],
    })) {
      await search.fill(words);
      expect(await column(page, 1)).toEqual(names);
    }
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    expect(await column(page, 1)).toEqual(['item 10']);
    expect(await status(page)).toBe('1 row, filtered from 6');
    await page.getByRole('combobox').selectOption('–');
    await page.getByRole('button', { name: 'Clear the filters' }).click();
    expect(await status(page)).toBe('6 rows');
  });

  test('holds one page of 10,000 rows, sorts and filters them all, and prints every match', async () => {
    const page = await openRows(
      Array.from({ length: 10_000 }, (_, index) => [
        `row ${index}`,
        (index * 7919) % 10_000,
        `k${index % 40}`,
      ]),
    );
    expect(await page.locator('tbody tr').count()).toBe(100);
    await page.getByRole('button', { name: 'Size' }).dblclick();
    await page.getByRole('button', { name: 'Next' }).press('Enter');
    expect(await status(page)).toBe('101–200 of 10,000 rows');
    expect((await column(page, 2))[0]).toBe('9,899');

    await page.getByRole('combobox').selectOption('k7');
    expect(await status(page)).toBe('1–100 of 250 rows, filtered from 10,000');
    await page.evaluate(
      `addEventListener('beforeprint', () => (window.printed = document.querySelectorAll('tbody tr').length))`,
    );
    await page.pdf();
    expect(await page.evaluate('printed')).toBe(250);
    expect(await page.locator('tbody tr').count()).toBe(100);
  });

  test('says that there are no rows, and names a row of the wrong length', async () => {
    expect(await textsOf(await openRows([]), '.empty:visible')).toEqual(['No data']);
    expect(await textsOf(await openRows([ROWS[0]!, ['short']]), '[role=alert]')).toEqual([
      expect.stringContaining('Row 2 must be a list of 3 values'),
    ]);
  });

  test('shows one row of markup, long text and other JSON as text', async () => {
    const long = 'x'.repeat(2000);
    const columns = [{ label: MARKUP, facet: true }, ...COLUMNS];
    const spec = { title: long, columns, rows: [[MARKUP, long, false, { a: [1] }]] };
    const page = await open('data-table', spec, PHONE);
    expect(await textsOf(page, 'td')).toEqual([MARKUP, long, 'false', '{"a":[1]}']);
    expect(await status(page)).toBe('1 row');
    expect(await page.locator('main img, main script').count()).toBe(0);
    await expectSound(page);
  });
});
