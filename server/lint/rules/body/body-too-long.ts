import { exampleSkill, type Rule } from '../../rule.ts';

const MOST_LINES = 500;

export const bodyTooLong: Rule = {
  id: 'body-too-long',
  level: 'off',
  summary: `The body has more than ${MOST_LINES} lines.`,
  explanation: `The whole body enters the context at every invocation, while a bundled file is read only when it is needed. The Agent Skills format advises at most ${MOST_LINES} lines. No agent enforces that.\n\nMove reference material to files beside SKILL.md, and say when to read each.`,
  bad: {
    'skills/billing/SKILL.md': exampleSkill(
      'billing',
      `Sort the invoices.${'\n'.repeat(MOST_LINES)}Send them.`,
    ),
  },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Sort the invoices.\n\nSend them.') },
  *skill({ text, header }) {
    const lines = text.slice(header.bodyStart).trim().split('\n');
    if (lines.length <= MOST_LINES) return;
    yield {
      span: header.opener,
      message: `The body has ${lines.length} lines, and all of them enter the context at every invocation.`,
      help: `Move reference material to bundled files, so that at most ${MOST_LINES} remain.`,
    };
  },
};
