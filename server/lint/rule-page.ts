import path from 'node:path';
import { maskSecrets } from '../syntax/secrets.ts';
import type { Example, Rule } from './rule.ts';

/** Where the package holds the page of a rule. */
export function rulePagePath(id: string): string {
  return `docs/rules/${id}.md`;
}

/** The Markdown that `explain` prints, that the manual holds and that a diagnostic links to. */
export function rulePage(rule: Rule): string {
  const { id, summary, level, explanation, bad, good } = rule;
  const otherLevel = level === 'off' ? 'warning' : 'off';
  const blocks = [
    `# ${id}`,
    summary,
    `Default level: ${level}.`,
    explanation,
    '## Reported',
    ...exampleBlocks(bad),
    '## Not reported',
    ...exampleBlocks(good, bad),
    '## Configuration',
    `In \`.skillwright/config.json\`: \`{ "rules": { "${id}": "${otherLevel}" } }\`.`,
  ];
  return `${blocks.join('\n\n')}\n`;
}

const LANGUAGES: Readonly<Record<string, string>> = { '.md': 'markdown', '.json': 'json', '.yaml': 'yaml' };
const MOST_FILES = 4;
const MOST_LINES = 30;
const MOST_COLUMNS = 200;

function exampleBlocks(example: Example, shown: Example = {}): string[] {
  const entries = Object.entries(example);
  const repeated = entries.filter(([name, text]) => shown[name] === text).map(([name]) => name);
  const fresh = entries.filter(([name]) => !repeated.includes(name));
  const more = (files: readonly unknown[]): string[] =>
    files.length > MOST_FILES ? [`… and ${files.length - MOST_FILES} more`] : [];
  const names = [...repeated.slice(0, MOST_FILES).map((name) => `\`${name}\``), ...more(repeated)];
  return [
    ...fresh
      .slice(0, MOST_FILES)
      .map(([name, text]) => `\`${name}\`\n\n${fenced(legible(text), LANGUAGES[path.extname(name)] ?? '')}`),
    ...more(fresh),
    ...(names.length > 0 ? [`As above: ${names.join(', ')}.`] : []),
  ];
}

/** Some examples are about a limit, a character that cannot be seen, or a token that scanners would find. */
function legible(text: string): string {
  const lines = maskSecrets(text).replace(/\n$/, '').split('\n');
  const kept = lines.slice(0, MOST_LINES).map((line) => {
    const more = line.length - MOST_COLUMNS;
    return more > 0 ? `${line.slice(0, MOST_COLUMNS)}… (${more} more characters)` : line;
  });
  if (lines.length > MOST_LINES) kept.push(`… (${lines.length - MOST_LINES} more lines)`);
  const codeOf = (mark: string): string => (mark.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return kept.join('\n').replace(/[^\P{C}\t\n]/gu, (mark) => `<U+${codeOf(mark).padStart(4, '0')}>`);
}

function fenced(text: string, language: string): string {
  const longestRun = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
