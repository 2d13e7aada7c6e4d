import path from 'node:path';
import { compareCodePoints } from '../../server/catalog/paths.ts';
import type { Rule } from '../../server/lint/rule.ts';
import { rulePagePath } from '../../server/lint/rule-page.ts';
import { RULES } from '../../server/lint/rules/index.ts';
import { generatedPage, table } from './markdown.ts';

const SECTIONS: Record<Rule['level'], [heading: string, meaning: string]> = {
  error: ['Errors', 'Invocation fails, or an agent drops or misreads the skill. These fail `check`.'],
  warning: ['Warnings', 'Very probably mistakes. These fail `check --strict`.'],
  off: ['Off by default', 'Matters of taste. Give one a level to switch it on.'],
};

export function rulesIndex(): string {
  const sections = Object.entries(SECTIONS).flatMap(([level, [heading, meaning]]) => {
    const rows = RULES.filter((rule) => rule.level === level)
      .sort((a, b) => compareCodePoints(a.id, b.id))
      .map(({ id, summary }) => [`[${id}](${path.posix.relative('docs', rulePagePath(id))})`, summary]);
    return [`## ${heading}`, meaning, table(['Rule', 'Reports that'], rows)];
  });
  return generatedPage(
    'server/lint/rules',
    '# Rules',
    "`skillwright explain RULE` prints a rule's page. The `rules` [setting](settings.md) changes its level, and a [comment](ci.md#suppress-a-finding) silences it in one place.",
    ...sections,
  );
}
