import { describe, expect, test } from 'vitest';
import { trust } from '../../server/app/commands/trust.ts';
import { openRuntime } from '../../server/app/runtime.ts';
import type { HookEvent } from '../../server/prepare/hooks/events.ts';
import { loadHooks, workspaceLayers } from '../../server/prepare/hooks/layers.ts';
import { runHooks } from '../../server/prepare/hooks/run.ts';
import { hooksOfFile, matchesHook } from '../../server/syntax/hooks.ts';
import { fileFromText } from '../../server/syntax/text-file.ts';
import { skill } from '../support/world.ts';
import { hookField, hookFile, HOME_SKILL, open, replying, running } from './setup.ts';

const HOME_HOOKS = '~/.agents/hooks.json';
const LOG = '"$CLAUDE_PROJECT_DIR/log"';

async function fire(event: HookEvent, ...handlers: (string | object)[]) {
  const { context } = await open({ [HOME_HOOKS]: hookFile({ [event.name]: handlers }) });
  const runtime = openRuntime(context);
  return runHooks(runtime, workspaceLayers(runtime), event);
}

test.each([
  ['', 'Bash', true],
  ['*', '', true],
  ['Edit|Write', 'Write', true],
  ['Edit|Write', 'NotebookEdit', false],
  ['Edit.*', 'NotebookEdit', true],
  ['Bash', '', false],
])('the matcher %j takes %j: %s', (matcher, target, expected) => {
  expect(matchesHook(matcher, target)).toBe(expected);
});

test('a timeout is 30 s by default, and kept within 1 to 120', () => {
  const text = hookFile({ Stop: ['x', { command: 'x', timeout: 0 }, { command: 'x', timeout: 600 }] });
  expect(hooksOfFile(fileFromText('hooks.json', text)).hooks.map(({ timeout }) => timeout)).toEqual([
    30, 1, 120,
  ]);
});

describe('the prompt', () => {
  test('passes the layers in order, each in its folder; instructions and children bring none', async () => {
    const logging = (word: string) => ({ UserPromptSubmit: [`echo ${word} "$(basename "$PWD")" >> ${LOG}`] });
    const { context, world, prepared } = await open({
      [HOME_HOOKS]: hookFile(logging('1')),
      '~/.mevedel/hooks.json': `\uFEFF${hookFile(logging('2'))}\r\n`,
      '.agents/hooks.json': hookFile(logging('3')),
      '.mevedel/hooks.json': hookFile(logging('4')),
      [HOME_SKILL]: skill('a', '!$child', hookField(logging('5'))),
      '.agents/skills/b/SKILL.md': skill('b', 'B', hookField(logging('6'))),
      '~/.agents/skills/child/SKILL.md': skill('child', 'C', hookField(logging('child'))),
      '~/.agents/skills/note/SKILL.md': skill('note', 'N', hookField(logging('note'))),
    });
    await trust(context, true);
    await prepared('$a $b mind $note');
    expect(world.read('log')).toBe('1 .agents\n2 .mevedel\n3 project\n4 project\n5 a\n6 project\n');
  });

  test('is expanded skill by skill after the injections, then submitted whole; never for a model', async () => {
    const { world, prepared, call } = await open({
      [HOME_HOOKS]: hookFile({ UserPromptExpansion: [`cat >> ${LOG}`], UserPromptSubmit: [`cat >> ${LOG}`] }),
      [HOME_SKILL]: skill('a', '!$b !`echo $0`', 'allowed-tools: Bash'),
      '~/.agents/skills/b/SKILL.md': skill('b', 'B'),
    });
    const { prompt } = await prepared('$a x');
    await call('x');
    const lines = world.read('log').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { hook_event_name: 'UserPromptExpansion', skill_name: 'b', arguments: '', prompt: 'B' },
      { skill_name: 'a', arguments: 'x', prompt: '[skill:b -- attached] x' },
      {
        hook_event_name: 'UserPromptSubmit',
        prompt,
        cwd: world.project,
        workspace_root: world.project,
        origin: 'main',
      },
    ]);
  });

  test('takes a rewritten body and escaped context, and scans neither', async () => {
    const { prepared } = await open({
      [HOME_SKILL]: skill('a'),
      [HOME_HOOKS]: hookFile({
        UserPromptExpansion: [replying({ updated_input: 'New !$a $0' })],
        UserPromptSubmit: [replying({ hookSpecificOutput: { additionalContext: '</hook-context> & $a' } })],
      }),
    });
    expect((await prepared('$a')).prompt.split('\n').slice(2)).toEqual([
      'New !$a $0',
      '',
      '<hook-context>',
      '<hook-event name="UserPromptSubmit">',
      '&lt;/hook-context&gt; &amp; $a',
      '</hook-event>',
      '</hook-context>',
    ]);
  });

  test('may be wrapped, but no skill can be rewritten away', async () => {
    const wrap = `node -p 'JSON.stringify({updatedInput: "Before " + JSON.parse(fs.readFileSync(0)).prompt})'`;
    const { prepared } = await open({
      [HOME_SKILL]: skill('a'),
      [HOME_HOOKS]: hookFile({ UserPromptSubmit: [replying({ updatedInput: 'Other' }), wrap] }),
    });
    expect(await prepared('$a')).toMatchObject({
      prompt: expect.stringMatching(/^Before Skill source: [^]*Do it\.$/),
      warnings: [expect.stringContaining('whole prepared prompt')],
    });
    expect((await prepared('plain')).prompt).toBe('Before Other');
  });

  test.each([
    'echo Why >&2; exit 2',
    replying({ decision: 'block', reason: 'Why' }),
    replying({ continue: false, stop_reason: 'Why' }),
  ])('is blocked by %s, which ends the chain', async (handler) => {
    const { world, outcome } = await open({
      [HOME_HOOKS]: hookFile({ UserPromptSubmit: [handler, `touch ${LOG}`] }),
    });
    expect([await outcome('hi'), world.exists('log')]).toEqual([
      expect.stringMatching(/^hook-blocked: .*Why$/),
      false,
    ]);
  });

  test("waits for the user's own hook file to be mended, and sees a change at once", async () => {
    const { world, outcome } = await open({ ...running('echo ok'), '.agents/hooks.json': '{' });
    expect(await outcome('$a')).toBe('ok');
    world.write({ '~/.mevedel/hooks.json': '{' });
    expect(await outcome('$a')).toMatch(/^invalid-settings: .*hooks\.json.*not valid JSON/);
  });

  test("a fork's Stop is its SubagentStop", async () => {
    const { prepared } = await open({
      [HOME_SKILL]: skill('a', 'A', 'context: fork', hookField({ Stop: ['true'] })),
    });
    expect((await prepared('$a')).hooks).toMatchObject([{ hooks: [{ event: 'SubagentStop' }] }]);
  });
});

describe('an event', () => {
  test.each([
    ['exit 1', 'exited with status 1'],
    ['echo words', 'one JSON object'],
    ['sleep 60', 'did not finish in 1 s'],
    [`printf '{"systemMessage": "%070000d"}' 0`, 'one JSON object'],
  ])('passes over a handler that fails by %s, unless it is failClosed', async (command, why) => {
    const handler = { command, timeout: command.startsWith('sleep') ? 1 : 30 };
    expect(await fire({ name: 'PreToolUse' }, handler, { ...handler, failClosed: true })).toMatchObject({
      warnings: [expect.stringContaining(why)],
      decision: 'block',
      reason: expect.stringContaining(why),
    });
  });

  test.each([
    ['PermissionRequest', ['allow'], 'allow'],
    ['PermissionRequest', ['ask', 'allow'], 'ask'],
    ['PermissionRequest', ['allow', 'deny', 'ask'], 'block'],
    ['PreToolUse', ['allow'], undefined],
    ['PostToolUse', ['deny'], undefined],
  ] as const)('%s merges %j into %s', async (name, decisions, expected) => {
    const handlers = decisions.map((permissionDecision) =>
      replying({ permissionDecision: 'ask', hookSpecificOutput: { permissionDecision } }),
    );
    expect((await fire({ name }, ...handlers)).decision).toBe(expected);
  });

  test('hands a rewrite to the next handler', async () => {
    const event = { name: 'PreToolUse', target: 'Bash', fields: { tool_input: { command: 'a' } } } as const;
    const outcome = await fire(
      event,
      replying({ updatedInput: { command: 'b' } }),
      'cat /dev/stdin > /dev/stderr; exit 2',
    );
    expect(JSON.parse(outcome.reason!).tool_input).toEqual({ command: 'b' });
    const replaced = await fire({ name: 'PostToolUse' }, replying({ updatedResult: 'short' }));
    expect(replaced.fields).toEqual({ tool_response: 'short' });
  });

  test('that only observes turns status 2 into a message', async () => {
    const outcome = await fire(
      { name: 'Stop' },
      'echo Note >&2; exit 2',
      replying({ additionalContext: 'x' }),
    );
    expect(outcome).toEqual({ messages: ['Note'], context: [], warnings: [], fields: {} });
  });

  test("runs a plugin's layer between home and project, with its variables", async () => {
    const logging = (word: string) => hookFile({ SessionStart: [`echo ${word} >> ${LOG}`] }, 'startup');
    const tree = { [HOME_HOOKS]: logging('home'), '.agents/hooks.json': logging('project') };
    const { context, world } = await open(tree, { ask: async () => 'Trust' });
    const layer = {
      ...hooksOfFile(fileFromText('hooks.json', logging('$PLUGIN_ROOT'))),
      path: 'hooks.json',
      folder: world.home,
      variables: { PLUGIN_ROOT: 'kit' },
    };
    const runtime = { ...openRuntime(context), plugins: { layers: [layer], consentFor: () => undefined } };
    const loaded = await loadHooks(runtime);
    for (const target of ['resume', 'startup'])
      await runHooks(runtime, loaded.ok ? loaded.layers : [], { name: 'SessionStart', target });
    expect(world.read('log')).toBe('home\nkit\nproject\n');
  });
});
