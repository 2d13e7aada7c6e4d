import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/syntax/span.ts';
import { allowing, hookField, hookFile, HOME_SKILL, hooks, open, PROJECT_SKILL } from '../prepare/setup.ts';
import { lint } from '../support/workspace.ts';
import { skill } from '../support/world.ts';

describe('injection-not-allowed', () => {
  const found = (body: string, ...fields: string[]) => lint({ [PROJECT_SKILL]: skill('a', body, ...fields) });

  test.each([
    ['git status', 'Add `Bash(git status)`'],
    ['git log $ARGUMENTS | head -3', 'Add `Bash(git log:*)` and `Bash(head -3)`'],
    ['gh pr view "$ARGUMENTS" --json title', 'Add `Bash(gh pr view "*" --json title)`'],
    ["git ls-files '*.ts'", "Add `Bash(git ls-files '[*].ts')`"],
    ['${CLAUDE_SKILL_DIR}/SKILL.md', 'Add `Bash(${CLAUDE_SKILL_DIR}/SKILL.md)`'],
    ['ls 2>/dev/null', 'Add `Bash`'],
  ])('names the narrowest rule for %s', async (command, help) => {
    expect(await found(`!\`${command}\``)).toMatchObject([
      { rule: 'injection-not-allowed', severity: 'error', help: `${help} to \`allowed-tools\`.` },
    ]);
  });

  test.each([
    ['npm run $ARGUMENTS', 'Bash(npm run build)'],
    ['git log $ARGUMENTS', 'Bash(git log)'],
    ["awk '{print $1}' list", "Bash(awk '{print $1}' list)"],
    ['ls > out', 'Bash'],
    ['${CLAUDE_PLUGIN_ROOT}/run.sh', 'Bash(${CLAUDE_PLUGIN_ROOT}/run.sh:*)'],
  ])('accepts %s under %s', async (command, rule) => {
    const rules = (await found(`!\`${command}\``, allowing(rule))).map((each) => each.rule);
    expect(rules).not.toContain('injection-not-allowed');
  });

  test('offers nothing where no rule would help', async () => {
    expect(await found('!`$ARGUMENTS`', allowing('Bash'))).toMatchObject([
      { message: expect.stringContaining('would decide which program runs'), offers: [] },
    ]);
  });

  test('Elisp needs Eval', async () => {
    expect(await found('!el`(1+ $ARGUMENTS)`', allowing('Bash'))).toMatchObject([
      { offers: [{ title: 'Allow `Eval`' }] },
    ]);
  });

  test("is a warning in Claude Code's own folder", async () => {
    expect(await lint({ '.claude/skills/a/SKILL.md': skill('a', '!`ls`') })).toMatchObject([
      { severity: 'warning' },
    ]);
  });

  describe.each(["echo 'a: #b' $ARGUMENTS", "echo 'a)' | cat"])('the offer for %s', (command) => {
    test.each([
      'license: MIT',
      'allowed-tools:',
      'allowed-tools: []',
      'allowed-tools: Read, Grep # safe',
      'allowed-tools: [Read]',
      'allowed-tools:\n  - Read # safe\nlicense: MIT',
      'allowed-tools: >\n  Read\n  Grep\nlicense: MIT',
    ])('makes it run after %j', async (field) => {
      const text = skill('a', `!\`${command}\``, field).replaceAll('\n', '\r\n');
      const findings = await lint({ [PROJECT_SKILL]: text });
      const [change] = findings.find(({ rule }) => rule === 'injection-not-allowed')!.offers![0]!.changes;
      const mended = applyEdits(text, change!.kind === 'edit' ? change!.edits : []);
      expect(mended).not.toMatch(/[^\r]\n/);
      expect(mended.includes('Read')).toBe(field.includes('Read'));
      expect(await (await open({ [HOME_SKILL]: mended })).call()).toMatch(/^a[:)]/);
    });
  });
});

describe('hook-invalid', () => {
  const marked = async (tree: Parameters<typeof lint>[0]) =>
    (await lint(tree)).map((each) => `${each.rule} ${each.severity} ${each.marked}`);
  const plugin = (fields = {}) => ({
    '.claude-plugin/plugin.json': JSON.stringify({ name: 'kit', ...fields }),
  });
  const FOREIGN = { Notification: ['x'], BrandNew: ['x'], Stop: [{ type: 'prompt' }, { type: 'hologram' }] };

  test.each([
    [hookFile({ pretooluse: ['x'] }), 'error "pretooluse"'],
    [hookFile({ Stop: [{ type: 'comand' }] }), 'error "comand"'],
    [hookFile({ Stop: [{}] }), 'error "type"'],
    [hookFile({ Stop: [{ command: 'x', timeout: '5s' }] }), 'error "5s"'],
    [hookFile({ PreToolUse: ['x'] }, 'Bash('), 'error "Bash("'],
    ['{"hooks": {"Stop": [{"command": "x"}]}}', 'error "command"'],
    ['{"Stop": []}', 'error "Stop"'],
    ['{"hooks": {},}', 'error '],
    [hookFile({ Notification: ['x'] }), 'warning "Notification"'],
  ])('reports %s', async (text, expected) => {
    expect(await marked({ '.agents/hooks.json': text })).toEqual([`hook-invalid ${expected}`]);
  });

  test('reads headers, plugin files and manifests', async () => {
    const slip = { PostToolUsed: ['x'] };
    expect(await marked({ [PROJECT_SKILL]: skill('a', 'Do it.', hookField(slip)) })).toEqual([
      'invalid-field-value error "PostToolUsed"',
    ]);
    for (const tree of [
      { ...plugin(), 'hooks/hooks.json': hookFile(slip) },
      plugin({ hooks: hooks(slip) }),
      plugin({ hooks: { hooks: hooks(slip) } }),
    ])
      expect(await marked(tree)).toEqual(['hook-invalid error "PostToolUsed"']);
  });

  test("leaves other agents' events, types and files alone", async () => {
    const tree = {
      ...plugin(),
      [PROJECT_SKILL]: skill('a', 'Do it.', hookField(FOREIGN)),
      'hooks/hooks.json': hookFile(FOREIGN),
      '.cursor/hooks.json': '{"version": 1, "hooks": {"stop": [{"command": "x"}]}}',
    };
    expect(await marked(tree)).toEqual([]);
  });
});
