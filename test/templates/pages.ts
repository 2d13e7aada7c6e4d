import { describe, expect, test } from 'vitest';
import { exampleOf, expectSound, open, PHONE, textsOf } from './browser.ts';

/** Runs in the page: the lowest contrast of any text against what lies behind it, and how light the page is. */
const MEASURE_COLOURS = `(() => {
  const luminance = (colour) => {
    const scale = colour.startsWith('rgb') ? 255 : 1;
    const [r, g, b] = colour.match(/[\\d.]+/g).map((part) => part / scale)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return /^rgba|\\//.test(colour) ? behind(node.parentElement) : luminance(colour);
  };
  const contrasts = [...document.querySelectorAll('main *')]
    .filter((node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim()))
    .map((node) => {
      const pair = [luminance(getComputedStyle(node)[node instanceof SVGElement ? 'fill' : 'color']), behind(node)];
      return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    });
  return { contrast: Math.min(...contrasts), isLight: behind(document.body) > 0.5 };
})()`;

describe.each(['doc', 'dashboard', 'data-table', 'explainer'])('the %s template', (name) => {
  test('is legible in both themes at each width, and prints light', async () => {
    const page = await open(name);
    expect(await textsOf(page, 'h1')).toEqual([await page.title()]);
    expect(await textsOf(page, '[role=alert]')).toEqual([]);
    for (const [media, colorScheme, isLight] of [
      ['screen', 'light', true],
      ['screen', 'dark', false],
      ['print', 'dark', true],
    ] as const) {
      await page.emulateMedia({ media, colorScheme });
      const colours = await page.evaluate<{ contrast: number; isLight: boolean }>(MEASURE_COLOURS);
      expect(colours.isLight).toBe(isLight);
      expect(colours.contrast).toBeGreaterThanOrEqual(4.5);
      for (const width of media === 'print' ? [673] : [320, 768, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        await expectSound(page);
      }
    }
  });
});

describe.each(['dashboard', 'data-table'])('the JSON of the %s', (name) => {
  test('may be the example in its skill', async () => {
    const page = await open(name, exampleOf(name), PHONE);
    expect(await page.title()).toBe(JSON.parse(exampleOf(name)).title);
    expect(await textsOf(page, '[role=alert]')).toEqual([]);
    expect(await page.locator('tbody tr').count()).toBe(2);
  });

  test('may be empty', async () => {
    expect(await textsOf(await open(name, {}), '.empty:visible')).toEqual(['No data']);
  });

  test('is reported on the page when it does not parse', async () => {
    expect(await textsOf(await open(name, '{"title": }'), '[role=alert]')).toEqual([
      expect.stringContaining('JSON'),
    ]);
  });
});
