import { describe, expect, test } from 'vitest';
import { findingsOf, marked, remedied } from '../support/findings.ts';
import { lint } from '../support/workspace.ts';
import { skill } from '../support/world.ts';

const TREE = {
  '.gitignore': 'cache.json\n',
  'docs/policy.md': '# Policy\n',
  'scripts/build.sh': '',
  'skills/demo/references/fees.md': '# Fees\n\n## 2. Late 🚀 fees\n\nOther\n-----\n\n<a id="legacy"></a>\n',
  'skills/demo/references/café.md': '',
  'skills/demo/references/readme.md': '',
  'skills/demo/scripts/sort.py': '',
  'skills/house-style/SKILL.md': skill('house-style'),
  'skills/house-style/references/tone.md': '',
};

describe('missing-bundled-file', () => {
  test.each([
    ['See `references/gone.md`.', 'references/gone.md'],
    ['- **references/gone.md**: more', 'references/gone.md'],
    ['If examples are required, open `resources/playbook.md`.', 'resources/playbook.md'],
    ['To create a report, read `references/report.md`.', 'references/report.md'],
    ['Run `python scripts/merge.py --all`.', 'scripts/merge.py'],
    ['```sh\npython scripts/merge.py\n```', 'scripts/merge.py'],
    ['```sh\ncat "${CLAUDE_SKILL_DIR}/rates.csv"\n```', 'rates.csv'],
    ['## Resources\n\n- `assets/letter.docx` - the letter', 'assets/letter.docx'],
    ['Follow `./reviewer-prompt.md`.', './reviewer-prompt.md'],
    ['See `references/tone.md`.', 'references/tone.md'],
    ["Read `rules/late.md` from this skill's directory.", 'rules/late.md'],
    ['The rest is in FORMS.md in this folder.', 'FORMS.md'],
    ['Write the summary according to `templates/summary.md`.', 'templates/summary.md'],
    ['To add a field, refer to `references/fields.md`.', 'references/fields.md'],
    ['Never skip `references/checklist.md`.', 'references/checklist.md'],
    ['Do not proceed without reading `references/gates.md`.', 'references/gates.md'],
    ['If you would like details, see `references/details.md`.', 'references/details.md'],
    ['For tools like Jira, see `references/jira.md`.', 'references/jira.md'],
    ['Use the template in `assets/letter.html`.', 'assets/letter.html'],
  ])('reports %j', async (body, path) => {
    expect(await marked('missing-bundled-file', body, TREE)).toEqual([path]);
  });

  test.each([
    'See `references/fees.md`, `references/cafe\u0301.md` and `scripts/build.sh`.',
    "See the `house-style` skill's\n`references/tone.md`.",
    'Save the result to `assets/report.md`.\n\nThen read `assets/report.md`.',
    'Read `references/local.md` if it exists.',
    'With the house-style skill:\n\n- Read `references/tone.md`.',
    'There is no `references/index.md`.',
    'Create `notes.md` in this folder.',
    'Logs are at `ID/log.jsonl` in this folder:\n\n    ~/logs',
    '将结果保存到 `references/out.md`。',
    '`references/out.md` に保存します。',
    'Use a file such as `references/schema.md`.',
    'For example, a schema goes in `references/schema.md`.',
    'Suppose it has `references/schema.md`.',
    'E.g. `references/schema.md`.',
    'Typical names are `scripts/deploy.sh` and `references/schema.md`.',
    'Go on without `references/schema.md`.',
    "Run your project's `scripts/deploy.sh`.",
    'Read `references/<topic>.md`, `references/*.md` or `references/filename.md`.',
    'Read `references/cache.json` and `assets/data/cache.json`.',
    'Edit `src/index.ts` and https://example.com/references/a1.md.',
    '```markdown\nSee `references/gone.md`.\n```',
    '<!-- See references/gone.md -->',
    'See [`references/gone.md`](references/gone.md).',
  ])('leaves %j alone', async (body) => {
    expect(await marked('missing-bundled-file', body, TREE)).toEqual([]);
  });

  test('leaves alone a file that the header lists for an installer', async () => {
    const body = "Read `rules/late.md` from this skill's directory.";
    expect(await findingsOf('missing-bundled-file', body, TREE, 'shared-rules: late.md')).toEqual([]);
  });

  test.each([
    ['references/feees.md', 'Did you mean `references/fees.md`?'],
    ['references/fines.md', 'Add the file, or remove the pointer to it.'],
    ['scripts/send.py', 'Add the file, or remove the pointer to it.'],
  ])('takes %s for a slip only where the names themselves are close', async (path, help) => {
    expect(await findingsOf('missing-bundled-file', `See \`${path}\`.`, TREE)).toMatchObject([{ help }]);
  });

  test('offers the file with another extension', async () => {
    const [found] = await findingsOf('missing-bundled-file', 'Run `scripts/sort.sh`.', TREE);
    expect(remedied(found)).toBe('Run `scripts/sort.py`.');
  });
});

describe('broken-link', () => {
  test.each([
    ['[a](fees.md#fees)', '[a](references/fees.md#fees)', true],
    ['[a](../docs/policy.md)', '[a](../../docs/policy.md)', true],
    ['[a](sort.py)', '[a](scripts/sort.py)', true],
    ['[a](readme.md)', '[a](references/readme.md)', false],
    ['[a]: <references/feez.md>', '[a]: <references/fees.md>', false],
  ])('mends %j', async (body, mended, isFix) => {
    const [found] = await findingsOf('broken-link', body, TREE);
    expect([remedied(found), found.fix !== undefined]).toEqual([mended, isFix]);
  });

  test("never takes another skill's missing file for one of this skill", async () => {
    const [found] = await findingsOf('broken-link', '[a](../gone/references/fees.md)', TREE);
    expect([found.fix, found.offers]).toEqual([undefined, undefined]);
  });

  test.each([
    '`[a](gone.md)`\n\n```\ntools[name](gone.md)\n```\n\n    [a](gone.md)',
    '[a](url) [b]({baseDir}/references/fees.md) [c](app://x) [d](/docs/a.md) [e]({{file}}.md) [f](www.example.com)',
    '- [report-1.md](./report-1.md) - [Description]',
    '[a](references/) [b](references/fees.md?raw=1) [c](../../../elsewhere.md)',
    'A claim.[^1]\n\n[^1]: notes.txt',
  ])('leaves %j alone', async (body) => {
    expect(await marked('broken-link', body, TREE)).toEqual([]);
  });

  test("checks bundled pages from their own folder and the skill's, but not templates", async () => {
    const links = '[a](fees.md) [b](scripts/sort.py) [c](gone.md)';
    const pages = { 'skills/demo/references/more.md': links, 'skills/demo/templates/readme.md': links };
    const found = await findingsOf('broken-link', 'Do it.', { ...TREE, ...pages });
    expect(found.map(({ where, marked: text }) => `${where} ${text}`)).toEqual([
      'skills/demo/references/more.md:1 broken-link gone.md',
    ]);
  });
});

describe('broken-anchor', () => {
  test.each(['2-late--fees', '2-late-fees', 'other', 'legacy', 'L3', 'Fees'])(
    'accepts #%s',
    async (anchor) => {
      expect(await marked('broken-anchor', `[a](references/fees.md#${anchor})`, TREE)).toEqual([]);
    },
  );

  test('fixes the number of a heading', async () => {
    const [found] = await findingsOf('broken-anchor', '[a](#1-sort)\n\n## 2. Sort');
    expect([found.fix?.title, remedied(found)]).toEqual([
      'Change to `#2-sort`',
      '[a](#2-sort)\n\n## 2. Sort',
    ]);
  });

  test('does not read a file that a link brings in from outside the workspace', async () => {
    const tree = { '~/private.md': '# Plans\n', 'skills/demo/out.md': { link: '../../../home/private.md' } };
    expect(await marked('broken-anchor', '[a](out.md#plan)', tree)).toEqual([]);
  });
});

describe('path-case-mismatch', () => {
  test.each([
    ['[a](References/FEES.md#fees)', '[a](references/fees.md#fees)'],
    ['Run `./scripts/Sort.py`.', 'Run `./scripts/sort.py`.'],
  ])('fixes %j, which no other rule reports', async (body, mended) => {
    const found = await lint({ ...TREE, 'skills/demo/SKILL.md': skill('demo', body) });
    expect(found.map((each) => [each.rule, !!each.fix, remedied(each)])).toEqual([
      ['path-case-mismatch', true, mended],
    ]);
  });

  test('leaves alone the file of the user that a page is named after', async () => {
    const tree = {
      'skills/demo/agents.md': 'Write AGENTS.md. Read PRODUCT.md.',
      'skills/demo/product.md': '',
      'skills/demo/next.js': '',
    };
    expect(await marked('path-case-mismatch', 'Put Next.js in AGENTS.md and skill.md.', tree)).toEqual([]);
  });
});

describe('hardcoded-path', () => {
  test.each([
    [
      '```sh\npython3 "$HOME/.codex/skills/demo/scripts/sort.py"\n```',
      ['$HOME/.codex/skills/demo/scripts/sort.py'],
    ],
    [
      'Run `/Users/maria/.claude/skills/demo/scripts/sort.py`.',
      ['/Users/maria/.claude/skills/demo/scripts/sort.py'],
    ],
    ['Read /home/maria/notes/fees.md first.', ['/home/maria/notes/fees.md']],
    ['Read [this](file:///Users/maria/a1.md). It is in `/Users/maria/notes`.', ['/Users/maria/a1.md']],
    ['Run `/absolute/path/to/skills/demo/scripts/sort.py`.', []],
    ['Run `/mnt/skills/user/demo/scripts/sort.py`.', ['/mnt/skills/user/demo/scripts/sort.py']],
    ['```sh\nSORT=~/code/kit/skills/demo/scripts/sort.py\n```', ['~/code/kit/skills/demo/scripts/sort.py']],
    [
      'Run `${CLAUDE_PLUGIN_ROOT}/skills/demo/scripts/sort.py`. See https://a.dev/b/skills/demo/scripts/sort.py',
      [],
    ],
    ['Run `.claude/skills/demo/scripts/sort.py`, or else run `.agents/skills/demo/scripts/sort.py`.', []],
    ['```\nReady at /Users/maria/app\n```\n\nRun `cd /home/node/app`, then open `/Users/username/x`.', []],
  ])('%j', async (body, expected) => {
    expect(await marked('hardcoded-path', body, TREE)).toEqual(expected);
  });

  test('reports once, and offers to change every path', async () => {
    const body =
      'Run `~/.claude/skills/demo/scripts/sort.py`. Read `~/.claude/skills/demo/references/fees.md`.';
    expect((await findingsOf('hardcoded-path', body, TREE)).map(remedied)).toEqual([
      'Run `scripts/sort.py`. Read `references/fees.md`.',
    ]);
  });

  test('accepts a project skill that lies at that path', async () => {
    const text = skill('demo', 'Run `python .claude/skills/demo/sort.py`.');
    expect(await lint({ '.claude/skills/demo/SKILL.md': text, '.claude/skills/demo/sort.py': '' })).toEqual(
      [],
    );
  });
});

test('unreferenced-file follows pointers, imports and folders', async () => {
  const files = {
    'a.md': 'Run `run.py`.',
    'run.py': 'import helper',
    'helper.py': '',
    'forms/x.txt': '',
    LICENSE: '',
    'b.md': 'c.md',
    'c.md': '',
  };
  const tree = {
    '.skillwright/config.json': '{"rules": {"unreferenced-file": "warning"}}',
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`skills/demo/${name}`, text])),
  };
  const found = await findingsOf('unreferenced-file', 'Read a.md, and pick from `forms/`.', tree);
  expect(found.map(({ message }) => /`(.*)`/.exec(message)?.[1]).sort()).toEqual(['b.md', 'c.md']);
});

test('unreferenced-file reports a folder of many files once', async () => {
  const tree = Object.fromEntries([1, 2, 3, 4].map((run) => [`skills/demo/runs/${run}.log`, '']));
  tree['.skillwright/config.json'] = '{"rules": {"unreferenced-file": "warning"}}';
  const found = await findingsOf('unreferenced-file', 'Do it.', tree);
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining('3 more files in `runs/`')]);
});

describe('path-case-mismatch and files of the user', () => {
  test.each([
    ['Read `References/Fees.md`.', [true]],
    ["Edit `Scripts/Sort.py` in the user's project.", [false]],
    ['Write the result to `References/Fees.md`.', []],
    ['Update `./DESIGN.md`.', []],
  ])('%j', async (body, fixable) => {
    const found = await findingsOf('path-case-mismatch', body, { ...TREE, 'skills/demo/design.md': '' });
    expect(found.map(({ fix }) => fix !== undefined)).toEqual(fixable);
  });
});
