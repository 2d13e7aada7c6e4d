import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { fileReferencesOf } from '../../server/catalog/file-references.ts';
import { skillReferencesOf } from '../../server/catalog/skill-references.ts';
import { pageOf } from '../../server/lint/lint.ts';
import { exampleSkill } from '../../server/lint/rule.ts';
import { textOf } from '../../server/syntax/span.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld } from '../support/world.ts';

async function open(body: string) {
  const world = createWorld({
    'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
    'kit/skills/demo/SKILL.md': exampleSkill('demo', body),
    'kit/skills/demo/references/Fees.md': '# Fees\n',
    'kit/skills/demo/late fees.md': '# Fees\n',
    'kit/skills/house-style/SKILL.md': exampleSkill('house-style', 'Be brief.'),
    'kit/scripts/run.sh': '',
  });
  const snapshot = (await openWorkspace(world)).snapshot();
  const page = pageOf(snapshot.documentAt(path.join(world.project, 'kit/skills/demo/SKILL.md'))!)!;
  return { snapshot, page };
}

describe('skill references', () => {
  test.each([
    ['Use $house-style.', ['dollar house-style']],
    ['Run `/kit:house-style now`.', ['slash kit:house-style']],
    ['See @house-style', ['at house-style']],
    ['Use the `house-style`\nskill.', ['called house-style']],
    ['Use the skill **house-style**.', ['called house-style']],
    ['Use the house-style skill.', ['worded house-style']],
    ['Use kit:house-style first.', ['qualified kit:house-style']],
    ['As `house-style` says.', ['code house-style']],
    ['## Related skills\n\n- **house-style**: tone\n- demo - this', ['listed house-style', 'listed demo']],
    ['```\n$house-style\n```\n\n> ```\n> /house-style\n> ```', []],
    ['!$house-style, a/house-style, /house-style/x, /house-style.md, `demo`, <!-- $demo -->', []],
  ])('%j', async (body, expected) => {
    const { snapshot, page } = await open(body);
    const found = skillReferencesOf(snapshot, page);
    expect(found.map(({ form, span }) => `${form} ${textOf(page.file.text, span)}`)).toEqual(expected);
  });
});

describe('file references', () => {
  test.each([
    ['[`references/Fees.md`](references/Fees.md#fees "Fees")', ['link references/Fees.md found']],
    ['[a](late%20fees.md) [b](<late fees.md>)', ['link late%20fees.md found', 'link late fees.md found']],
    ['[a]: gone.md', ['link gone.md missing']],
    ['Read references/fees.md.', ['text references/fees.md wrong-case']],
    ['Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/run.sh`.', ['code scripts/run.sh found']],
    ['```sh\ncat {baseDir}/references/Fees.md\n```', ['fence references/Fees.md found']],
    ['[a](../../../../outside.md)', ['link ../../../../outside.md unknown']],
    ['`[a](gone.md)`, [b](https://example.com/a.md), `src/gone.ts`, [c](app://x)', []],
  ])('%j', async (body, expected) => {
    const { snapshot, page } = await open(body);
    const found = fileReferencesOf(snapshot, page).map(
      ({ form, span, resolution }) => `${form} ${textOf(page.file.text, span)} ${resolution.kind}`,
    );
    expect(found).toEqual(expected);
  });
});
