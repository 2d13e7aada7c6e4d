import { compareCodePoints } from '../../catalog/paths.ts';
import { rulePage } from '../../lint/rule-page.ts';
import { RULES } from '../../lint/rules/index.ts';
import { describeUnknownRule } from '../../lint/unknown-rule.ts';
import { UsageError } from '../exit.ts';
import { print, terminalColours } from '../output.ts';

export function runExplain(id: string | undefined): void {
  if (id === undefined) return print(formatRules());
  const rule = RULES.find((each) => each.id === id);
  if (!rule) throw new UsageError(describeUnknownRule(id));
  print(rulePage(rule).trimEnd());
}

function formatRules(): string {
  const { bold, dim } = terminalColours();
  const width = Math.max(...RULES.map(({ id }) => id.length));
  return RULES.toSorted((a, b) => compareCodePoints(a.id, b.id))
    .map(({ id, level, summary }) => `${bold(id.padEnd(width))}  ${dim(level.padEnd(7))}  ${summary}`)
    .join('\n');
}
