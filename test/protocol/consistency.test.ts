import fs from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check } from '../../server/app/check.ts';
import { rangeOf } from '../../server/app/positions.ts';
import { startEditor } from '../support/editor.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill } from '../support/world.ts';

const STEPS = 60;
const NAMES = ['plan-work', 'ship-code', 'test-code'];
const FOLDERS = ['skills', 'more/skills', '.agents/skills', '.claude/skills'].flatMap((root) =>
  NAMES.map((name) => `${root}/${name}`),
);
const FILES = FOLDERS.flatMap((folder) => [`${folder}/SKILL.md`, `${folder}/SKILL.md`, `${folder}/notes.md`]);
const COMPOSER = 'draft.compose.md';

/** Lines whose findings depend on other files. */
const LINES = NAMES.flatMap((name) => [
  `Follow !$${name}.`,
  `Then run \`/${name}\`.`,
  `Use the \`${name}s\` skill.`,
  `See [the steps](../${name}/SKILL.md#steps).`,
  `See [the notes](../${name}/notes.md#steps).`,
]);
const FIELDS = ['disable-model-invocation: true', 'user-invocable: false', 'broken: ['];

const step = fc.record({
  action: fc.constantFrom(
    ...Array(4).fill('toggle heading'),
    'rewrite',
    'rewrite',
    'save',
    'close',
    'write',
    'remove',
  ),
  file: fc.constantFrom(...FILES),
  otherName: fc.option(fc.constantFrom(...NAMES, 'ship-codes'), { freq: 2 }),
  lines: fc.subarray(LINES, { maxLength: 3 }),
  fields: fc.subarray(FIELDS, { maxLength: 1 }),
});

function textOf({ file, otherName, lines, fields }) {
  const body = ['# Steps', ...lines].join('\n\n');
  return file.endsWith('notes.md')
    ? `${body}\n`
    : skill(otherName ?? file.split('/').at(-2), body, ...fields);
}

it.each([1, 2, 3])(
  'shows what a fresh check finds after each of a run of random changes (seed %i)',
  async (seed) => {
    const [start, steps] = fc.sample(fc.array(step, { minLength: STEPS, maxLength: STEPS }), {
      seed,
      numRuns: 2,
    });
    const tree = Object.fromEntries(
      start.map((each, index) => [
        each.file,
        // Every other skill is plain, so that some are copies of one another.
        textOf({ ...each, otherName: null, fields: [], lines: index % 2 ? each.lines : [] }),
      ]),
    );
    const world = createWorld({ ...tree, [COMPOSER]: '$plan-work $ship-code $test-code\n' });
    const editor = await startEditor(world);
    const buffers = new Map<string, string>();
    const type = (file, text) => (buffers.set(file, text), editor.type(file, text));

    const shown = () =>
      [...new Set([...FILES, COMPOSER])]
        .flatMap((file) =>
          (editor.diagnostics(file) ?? []).map(
            ({ range, message }) => `${world.pathOf(file)}:${range.start.line} ${message}`,
          ),
        )
        .sort();
    const fresh = async () => {
      const workspace = await openWorkspace(world);
      for (const [file, text] of buffers) workspace.store.setBuffer(world.pathOf(file), text);
      return check(workspace.snapshot(), [world.project])
        .diagnostics.map(
          ({ file, span, message, help }) =>
            `${file.path}:${rangeOf(file, span).start.line} ${help ? `${message} ${help}` : message}`,
        )
        .sort();
    };

    for (const each of steps) {
      const { action, file } = each;
      const text = buffers.get(file) ?? (world.exists(file) ? world.read(file) : textOf(each));
      if (action === 'toggle heading')
        await type(
          file,
          text.replace(/# Ste(ps|m)/, (heading) => (heading === '# Steps' ? '# Stem' : '# Steps')),
        );
      else if (action === 'rewrite') await type(file, textOf(each));
      else if (action === 'save') world.write(Object.fromEntries(buffers));
      else if (action === 'write') world.write({ [file]: textOf(each) });
      else if (action === 'remove') fs.rmSync(world.pathOf(`${file}/..`), { recursive: true, force: true });
      else for (const open of buffers.keys()) if (buffers.delete(open)) await editor.close(open);
      await expect.poll(shown, { message: `${action} ${file}`, interval: 10 }).toEqual(await fresh());
    }
  },
  120_000,
);
