import fs from 'node:fs';
import path from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { onPath } from '../support/programs.ts';
import { createWorld, REPOSITORY } from '../support/world.ts';

export const MARKUP = '</script><script>alert(1)</script><img src=x onerror=alert(1)> &amp; <!--';
export const PHONE = { viewport: { width: 320, height: 640 } };

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: onPath('chromium') });
});
afterAll(() => browser.close());

const fileOf = (name: string, file: string) =>
  fs.readFileSync(path.join(REPOSITORY, `skills/artifact-${name}`, file), 'utf8');

/** The JSON that a skill shows to the model. */
export const exampleOf = (name: string) => /```json\n([^]*?)```/.exec(fileOf(name, 'SKILL.md'))![1]!;

/** Opens a copy of a template, with `spec` put in as the skills say. Any error, dialog or request fails the test. */
export async function open(name: string, spec?: object | string, options: BrowserContextOptions = {}) {
  const json = typeof spec === 'object' ? JSON.stringify(spec).replaceAll('<', '\\u003c') : spec;
  const world = createWorld({
    'index.html': fileOf(name, 'template.html').replace(
      /(?<=<script id="spec"[^>]*>)[^<]*/,
      (sample) => json ?? sample,
    ),
  });
  const url = world.uriOf('index.html');
  const page = await browser.newPage(options);
  const faults: string[] = [];
  page.on('console', (message) => faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => request.url() !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const textsOf = (page: Page, selector: string) => page.locator(selector).allTextContents();

/** Nothing is wider than the window, and no failed sum shows in a text or an attribute. */
export async function expectSound(page: Page) {
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
  expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|Infinity|∞|undefined|null|\[object/);
}
