import fs from 'node:fs';
import path from 'node:path';

const SKILLS_PER_PLUGIN = 14;
const VERBS = 'review plan migrate audit deploy profile document debug design test'.split(' ');
const SUBJECTS = 'api schema pipeline cache frontend release incident dataset billing search queue'.split(
  ' ',
);
const WORDS = (
  'the each request before after file change when check every result should must keep list error user team ' +
  'data build report step value project service output input first then only with from into review record'
).split(' ');

/**
 * Writes a repository of plugins, the same on every run. Most skills are a few kilobytes and some are ten times that;
 * they hold lists, tables, fences and links, a third bundle files, and about one in twelve has a defect.
 */
export function generateSkills(folder, count) {
  const writer = createWriter();
  const names = Array.from(
    { length: count },
    (_, index) => `${writer.pick(VERBS)}-${writer.pick(SUBJECTS)}-${index}`,
  );
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  };
  names.forEach((name, index) => {
    const place = index % SKILLS_PER_PLUGIN;
    const pluginName = `plugin-${(index - place) / SKILLS_PER_PLUGIN}`;
    const plugin = path.join(folder, 'plugins', pluginName);
    if (place === 0)
      write(path.join(plugin, '.claude-plugin/plugin.json'), JSON.stringify({ name: pluginName }));
    const { text, bundled } = writer.skill(name, names.slice(index - place, index));
    write(path.join(plugin, 'skills', name, 'SKILL.md'), text);
    for (const file of bundled)
      write(path.join(plugin, 'skills', name, file), `# Notes\n\n${writer.sections()}\n`);
  });
  return folder;
}

function createWriter() {
  // The Park-Miller generator, from a fixed seed.
  let state = 20_270_105;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const some = (least, most, make) =>
    Array.from({ length: least + Math.floor(random() * (most - least + 1)) }, (_, index) => make(index));
  const sometimes = (chance, make) => (random() < chance ? [make()].flat() : []);
  const words = (least, most) => some(least, most, () => pick(WORDS)).join(' ');
  const sentence = () => `${words(6, 18).replace(/^./, (letter) => letter.toUpperCase())}.`;
  const fence = (language, line) => `\`\`\`${language}\n${some(3, 18, line).join('\n')}\n\`\`\``;

  const blocks = [
    () => some(1, 4, sentence).join(' '),
    () => `${sentence()} Run \`npm run ${pick(VERBS)}\` in \`src/${pick(SUBJECTS)}/\` — ${words(3, 8)}.`,
    () => some(3, 7, () => `- **${words(1, 2)}**: ${sentence()}`).join('\n'),
    () => some(3, 6, (index) => `${index + 1}. ${sentence()}`).join('\n'),
    () =>
      ['| Case | Action |', '|---|---|', ...some(2, 6, () => `| ${words(1, 3)} | ${sentence()} |`)].join(
        '\n',
      ),
    () => fence('bash', () => `./bin/${pick(VERBS)} --${pick(WORDS)} "$HOME/${pick(SUBJECTS)}"`),
    () =>
      fence(
        'ts',
        () => `const ${pick(SUBJECTS)} = await ${pick(VERBS)}(items[0], \`/${pick(WORDS)}/\${id}\`);`,
      ),
    () => `See [${words(2, 3)}](https://example.com/${pick(SUBJECTS)}). ${sentence()}`,
  ];
  const section = () => [`## ${words(2, 4)}`, ...some(1, 4, () => pick(blocks)())].join('\n\n');
  const sections = () => some(2, random() < 0.05 ? 60 : 14, section).join('\n\n');
  const defects = [
    'Read `references/missing.md` first.',
    'See [the guide](guide.md).',
    'A seat costs $5 a month.',
  ];

  function skill(name, earlier) {
    const bundled = sometimes(0.33, () => some(1, 4, (index) => `references/${pick(SUBJECTS)}-${index}.md`));
    const header = [
      `name: ${name}`,
      `description: ${sentence()} Use when ${words(10, 30)}.`,
      ...sometimes(0.2, () => 'license: MIT'),
      ...sometimes(0.1, () => 'allowed-tools: Read, Grep, Bash(git status:*)'),
      ...sometimes(
        0.15,
        () => `metadata:\n  version: "1.0"\n  tags: [${some(2, 5, () => pick(SUBJECTS)).join(', ')}]`,
      ),
    ];
    const body = [
      `# ${name}`,
      sections(),
      ...bundled.map((file) => pick([`Read \`${file}\`.`, `See [the notes](${file}).`])),
      ...sometimes(earlier.length > 0 ? 0.05 : 0, () => `Follow !$${pick(earlier)}.`),
      ...sometimes(earlier.length > 0 ? 0.25 : 0, () => `## Related skills\n\n- \`${pick(earlier)}\``),
      ...sometimes(0.08, () => pick(defects)),
    ];
    return { text: `---\n${header.join('\n')}\n---\n\n${body.join('\n\n')}\n`, bundled };
  }
  return { pick, sections, skill };
}
