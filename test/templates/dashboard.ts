import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { expectSound, MARKUP, open, PHONE, textsOf } from './browser.ts';

const chart = (type: string, values: unknown[], more = {}) => ({
  type,
  labels: values.map((_, index) => `L${index}`),
  series: [{ name: 'S', values }],
  ...more,
});
const openChart = (...given: Parameters<typeof chart>) => open('dashboard', { charts: [chart(...given)] });
const boxesOf = async (page: Page, selector: string) =>
  Promise.all((await page.locator(selector).all()).map(async (each) => (await each.boundingBox())!));

describe('the dashboard', () => {
  test.each<[string, (number | null)[], string[]]>([
    ['no values', [], []],
    ['only unknown values', [null, null], []],
    ['one value', [7], ['0', '2', '4', '6', '8']],
    ['zeros', [0, 0], ['0', '0.2', '0.4', '0.6', '0.8', '1']],
    ['negative values', [-30, -5], ['-30', '-20', '-10', '0']],
    ['both signs and a gap', [-10, null, 20], ['-10', '0', '10', '20']],
    ['close values', [1_000_001, 1_000_004], ['1.000001M', '1.000002M', '1.000003M', '1.000004M']],
    ['tiny values', [0.0001, 0.0003], ['0', '0.0001', '0.0002', '0.0003']],
    ['huge values', [-1e308, 1e308], ['-1E308', '-5E307', '0', '5E307', '1E308']],
  ])('draws %s', async (_name, values, ticks) => {
    const charts = ['line', 'bar', 'share'].map((type) => chart(type, values));
    const kpis = values.map((value) => ({ label: 'K', value, change: value }));
    const table = { columns: [{ label: 'C' }], rows: values.map((value) => [value]) };
    const page = await open('dashboard', { kpis, charts, table }, PHONE);
    await expectSound(page);
    expect(await textsOf(page, '.y-axis span')).toEqual(ticks);
    expect(await page.locator('.chart .empty').count()).toBe(ticks.length > 0 ? 0 : 3);
    expect(await textsOf(page, '[role=alert]')).toEqual(
      values.some((value) => value! < 0)
        ? ['The data cannot be shown. A share cannot be negative. Use a bar chart.']
        : [],
    );
  });

  test('leaves a gap in a line, and reads values by key and pointer', async () => {
    const page = await openChart('line', [1, 2, null, 4, 5, null]);
    const readout = () => page.locator('.legend').textContent();
    expect(await page.locator('.series').count()).toBe(2);
    expect(await readout()).toBe('L4S 5');
    await page.locator('.plot').press('ArrowRight');
    expect(await readout()).toBe('L5S –');
    await page.locator('.plot').hover({ position: { x: 5, y: 50 } });
    expect(await readout()).toBe('L0S 1');
    await page.getByText('Show the numbers').click();
    await expect.poll(() => textsOf(page, 'td.number')).toEqual(['1', '2', '–', '4', '5', '–']);
  });

  test('keeps the labels of a long line apart', async () => {
    const values = Array.from({ length: 10_000 }, (_, index) => index % 97);
    const page = await open('dashboard', { charts: [chart('line', values)] }, PHONE);
    const labels = await boxesOf(page, '.x-axis span:visible');
    expect(labels.length).toBeGreaterThan(1);
    expect(labels.slice(1).every(({ x }, index) => x >= labels[index]!.x + labels[index]!.width)).toBe(true);
  });

  test('draws bars in proportion, from one zero', async () => {
    const [loss, gain] = await boxesOf(await openChart('bar', [-10, null, 30]), '.track i');
    expect(gain!.width / loss!.width).toBeCloseTo(3, 1);
    expect(loss!.x + loss!.width).toBeCloseTo(gain!.x, 0);
  });

  test('joins the smallest shares, and shows an unknown one as unknown', async () => {
    const page = await openChart('share', [2, 40, 20, 15, 10, 8, 5, null]);
    expect((await textsOf(page, '.share td')).join(' ')).toBe(
      'L1 40 40.0% L2 20 20.0% L3 15 15.0% L4 10 10.0% L5 8 8.0% Other 7 7.0% L7 – –',
    );
    expect(await textsOf(page, '.share text')).toEqual(['100', 'known total']);
  });

  test('colours a change only where the welcome direction is given, and keeps a figure on one line', async () => {
    const kpis = [
      { value: 'MMMM', change: -0.1, good: 'down' },
      { value: 123_456_789_012, change: -0.2, good: 'up' },
      { value: 2.42e6, format: { style: 'currency', currency: 'USD', notation: 'compact' }, change: 0.3 },
    ];
    const page = await open('dashboard', { kpis }, PHONE);
    expect(await textsOf(page, '.good, .bad')).toEqual(['▼\u00a0-10%', '▼\u00a0-20%']);
    expect(await textsOf(page, '.good')).toEqual(['▼\u00a0-10%']);
    expect((await boxesOf(page, '.value')).map(({ height }) => height)).toEqual([40, 40, 40]);
  });

  test('names a fault in its panel, and draws the rest', async () => {
    const charts = [
      chart('pie', [1]),
      chart('bar', ['1']),
      chart('line', [1], { labels: [] }),
      chart('bar', [1]),
    ];
    const page = await open('dashboard', { charts });
    expect(await textsOf(page, '[role=alert]')).toEqual(
      ['not "pie"', 'holds "1"', 'needs 0 values'].map((words) => expect.stringContaining(words)),
    );
    expect(await page.locator('.track i').count()).toBe(1);
  });

  test('shows markup as text', async () => {
    const texts = { title: MARKUP, note: MARKUP, labels: [MARKUP], series: [{ name: MARKUP, values: [1] }] };
    const spec = {
      title: MARKUP,
      source: MARKUP,
      kpis: [{ label: MARKUP, value: MARKUP }],
      charts: ['line', 'bar', 'share'].map((type) => ({ type, ...texts })),
      table: { columns: [{ label: MARKUP }], rows: [[MARKUP]] },
    };
    const page = await open('dashboard', spec, PHONE);
    expect(await textsOf(page, 'h1, .value, .breakdown td')).toEqual([MARKUP, MARKUP, MARKUP]);
    expect(await page.locator('main img, main script').count()).toBe(0);
    await expectSound(page);
  });
});
