import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { GENERATED_FOLDERS, generatedFiles } from '../scripts/generate/files.ts';
import { REPOSITORY } from './support/world.ts';

const generated = generatedFiles();

test('the generated files are as `npm run generate` writes them', () => {
  const saved = GENERATED_FOLDERS.flatMap((folder) =>
    fs.readdirSync(path.join(REPOSITORY, folder)).map((name) => `${folder}/${name}`),
  );
  const read = (name: string) =>
    fs.existsSync(path.join(REPOSITORY, name)) ? fs.readFileSync(path.join(REPOSITORY, name), 'utf8') : '';
  const stale = [...new Set([...saved, ...Object.keys(generated)])].filter(
    (name) => read(name).replaceAll('\r\n', '\n') !== generated[name],
  );
  expect(stale, 'Run `npm run generate`').toEqual([]);
});

test.each([
  ['project', JSON.parse(/```json\n([^]*?)```/.exec(generated['docs/settings.md'])[1]), true],
  ['project', { rules: { 'atachment-missing': 'off' } }, false],
  ['project', { rules: { 'attachment-missing': 'warn' } }, false],
  ['project', { engine: { type: 'acp', command: ['opencode', 'acp'] } }, false],
  ['user', { engine: { type: 'acp', command: ['opencode', 'acp'] } }, true],
])('the %s schema judges %j: %s', (file, settings, isValid) => {
  const schema = JSON.parse(generated[`schemas/${file}-config.schema.json`]);
  expect(new Ajv({ validateFormats: false }).validate(schema, settings)).toBe(isValid);
});
