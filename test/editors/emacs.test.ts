import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, skill, skillsIn, type World } from '../support/world.ts';
import { EMACS_PACKAGE, startEmacs } from './drivers/emacs.ts';

const ROOT = '.agents/skills';

function batch(world: World, ...args: string[]) {
  const options = { cwd: world.project, env: world.env, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('emacs', ['-Q', '--batch', ...args], options);
  return { status, stdout, stderr };
}

test.for([
  ['byte-compiles', '(byte-compile-file "skillwright.el")'],
  ['passes checkdoc', '(checkdoc-file "skillwright.el")'],
])('the package %s without a word', ([, form]) => {
  const world = createWorld({ 'skillwright.el': fs.readFileSync(EMACS_PACKAGE) });
  expect(batch(world, '--eval', form!)).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('installed with package.el, it gives each file its mode', () => {
  const world = createWorld();
  const files = ['a/SKILL.md', 'a.compose.md', 'AGENTS.md', 'skills/a/references/b.md', 'README.md'];
  batch(world, '--eval', `(package-install-file ${JSON.stringify(EMACS_PACKAGE)})`);
  const print = `(dolist (file '(${files.map((file) => `"${file}"`).join(' ')}))
    (princ (format "%s " (buffer-local-value 'major-mode (find-file-noselect file t)))))`;
  expect(batch(world, '-f', 'package-initialize', '--eval', print).stdout).toBe(
    'skillwright-skill-mode skillwright-composer-mode skillwright-markdown-mode skillwright-markdown-mode fundamental-mode ',
  );
});

test('markers are highlighted, but not where they are escaped or shown as code', () => {
  const body = [
    'Use !$live on $ARGUMENTS after !`git status` and !el`(buffer-name)`.',
    'Not \\!$escaped, `!$spanned` or \\$ARGUMENTS[0].',
    '````md\n```\n!$fenced\n```\n````',
    'Again !$kit:live-too.',
  ];
  const world = createWorld({ 'SKILL.md': skill('a', body.join('\n\n')) });
  const print = `(let ((at 1))
    (font-lock-ensure)
    (while (< at (point-max))
      (let ((face (get-text-property at 'face)) (end (next-single-property-change at 'face nil (point-max))))
        (when (string-prefix-p "skillwright-" (format "%s" face))
          (princ (format "%s %s\\n" face (buffer-substring at end))))
        (setq at end))))`;
  expect(batch(world, '--load', EMACS_PACKAGE, 'SKILL.md', '--eval', print).stdout.split('\n')).toEqual([
    'skillwright-skill !$live',
    'skillwright-placeholder $ARGUMENTS',
    'skillwright-injection !`git status`',
    'skillwright-injection !el`(buffer-name)`',
    'skillwright-skill !$kit:live-too',
    '',
  ]);
});

test("M-x skillwright offers the server's commands and skills, also in a buffer without a file", async () => {
  const world = createWorld(skillsIn(ROOT, { draft: 'Write.', polish: 'Cut.' }));
  const { terminal, evaluate } = await startEmacs(world, `${ROOT}/draft/SKILL.md`);
  await evaluate('(progn (call-interactively (quote eglot-shutdown)) (switch-to-buffer "notes"))');
  await terminal.press('M-x');
  await terminal.enter('skillwright');
  await terminal.see('Skillwright:');
  await terminal.enter('disable');
  await terminal.see('visible name:');
  await terminal.enter('pol');
  const enabled = async () => (await world.json(['list', '--json'])).skills.map((each) => each.enabled);
  await expect.poll(enabled).toEqual([true, false]);
});

test('an Elisp injection reads the live editor, once the project is trusted', async () => {
  const body = 'In !el`(buffer-name)` with !el`(list secret (progn (princ "aside") 1))`.';
  const world = createWorld({
    'ask.compose.md': '$peek\n',
    [`${ROOT}/peek/SKILL.md`]: skill('peek', body, 'allowed-tools: Eval'),
  });
  const { evaluate, showPrompt, answer, screen } = await startEmacs(world, 'ask.compose.md');
  await evaluate('(setq secret (* 6 7))');
  await showPrompt();
  await answer('trust', 'Trust');
  await expect.poll(screen).toMatch(/In ask\.compose\.md with \(42 1\)[\s|]+STDOUT:[\s|]+aside/);
});
