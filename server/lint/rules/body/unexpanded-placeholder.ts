import { lazy } from '../../../syntax/memo.ts';
import { matchesInProse, settingAt, wordsAround } from '../../../syntax/prose.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { spanAt, textOf, type Span } from '../../../syntax/span.ts';
import { audienceOf } from '../../hosts/audience.ts';
import { exampleSkill, offerToReplace, type Finding, type Page, type Rule } from '../../rule.ts';
import { andMore, laterPlaces } from './places.ts';

export const unexpandedPlaceholder: Rule = {
  id: 'unexpanded-placeholder',
  level: 'warning',
  summary: 'A variable or command stands where nothing will fill it in.',
  explanation:
    "`${input:…}`, `${selection}` and `${file}` belong to VS Code prompt files. No agent fills them in a skill, so the model reads them as typed. Say in words what is meant, or use `$ARGUMENTS`. They are reported once for a file, and not in code or in text about VS Code's own settings.\n\n`${CLAUDE_SKILL_DIR}` is filled in the body, but users report that Claude Code leaves it empty in a hook's command. Use `${CLAUDE_PLUGIN_ROOT}` or `${CLAUDE_PROJECT_DIR}` there.\n\nA fence marked `!` runs only when it has exactly three backticks and is not indented.",
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Sort the invoices in ${input:folder}.') },
  good: {
    'skills/billing/SKILL.md': exampleSkill(
      'billing',
      'Sort the invoices in the folder that the user names.',
    ),
  },
  *body(page, snapshot) {
    const { skill } = page;

    if (skill.metadata.hooks && audienceOf(snapshot, skill).includes('claude'))
      yield* inHooks(skill.text, skill.metadata.hooks.span);
    if (skill.text.includes('${')) yield* promptVariables(page);
    if (skill.text.includes('!') && /(?:```|~~~)!/.test(skill.text)) yield* inertFences(skill);
  },
};

function* inHooks(text: string, hooks: Span): Generator<Finding> {
  for (const match of textOf(text, hooks).matchAll(/\$\{CLAUDE_SKILL_DIR\}|\$CLAUDE_SKILL_DIR\b/g)) {
    const start = hooks.start + match.index;
    if (/(?:^|\s)#/.test(text.slice(text.lastIndexOf('\n', start) + 1, start))) continue;
    yield {
      span: spanAt(start, match[0].length),
      message: `Claude Code does not fill in \`${match[0]}\` in a hook, so the command gets a wrong path.`,
      help: 'Start from `${CLAUDE_PLUGIN_ROOT}` or `${CLAUDE_PROJECT_DIR}`.',
      hosts: ['claude'],
    };
  }
}

const PROMPT_VARIABLE =
  /\$\{(input:[^}\n]{1,200}|selection|selectedText|file(?:Basename(?:NoExtension)?|Dirname)?|workspaceFolder(?:Basename)?)\}/g;
const IS_ABOUT_VARIABLES =
  /\b(?:launch|tasks|mcp|settings|devcontainer)\.json|\.prompt\.md|prompt files?\b|\b(?:variables?|syntax|quot(?:e|ing))\b/i;

function* promptVariables(page: Page): Generator<Finding> {
  const { file } = page;
  const isShellVariable = lazy(() => /\bfile=|\bfor file in\b|\bread (?:-r )?file\b/.test(file.text));
  const spans = matchesInProse(page, PROMPT_VARIABLE).flatMap(({ index, 0: written, 1: name }) => {
    const span = spanAt(index, written.length);
    const { before, after } = wordsAround(file.text, span);
    if (IS_ABOUT_VARIABLES.test(`${before} ${after}`) || (name === 'file' && isShellVariable())) return [];
    const setting = settingAt(page, index);
    return setting === 'text' || setting === 'code' ? [span] : [];
  });
  const [span] = spans;
  if (!span) return;
  yield {
    span,
    message: `No agent fills in the prompt-file variable \`${textOf(file.text, span)}\`${andMore(spans)}, so the model reads it as typed.`,
    help: 'Say in words what is meant, or use `$ARGUMENTS`.',
    related: laterPlaces(file, spans),
    offers: [offerToReplace('Change to `$ARGUMENTS`', file, span, '$ARGUMENTS')],
  };
}

function* inertFences(skill: Skill): Generator<Finding> {
  for (const { span, reason } of skill.body.inertMarkers) {
    if (reason !== 'bad-fence') continue;
    yield {
      span,
      message: 'skillwright will not run this command, so the model gets it in place of its output.',
      help: 'Open and close the fence with exactly three backticks, at the start of the line.',
    };
  }
}
