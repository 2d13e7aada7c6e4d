import type { Placeholder, Template } from './placeholders.ts';

/** Everything that one invocation of one skill can put into its placeholders. */
export interface Substitutions {
  readonly raw: string;
  readonly tokens: readonly string[];
  readonly declaresArguments: boolean;
  readonly sessionId: string;
  /** Absolute, with no slash at its end. */
  readonly skillFolder: string;
  /** Absent outside a plugin. */
  readonly pluginFolder?: string;
  readonly effort: string;
}

/** What stands in a prompt where a skill was named. */
export function skillPlaceholder(name: string, state: 'attached' | 'unavailable'): string {
  return `[skill:${name} -- ${state}]`;
}

// A skill's placeholder holds blanks, and stands for one word of the user's.
const SKILL_PLACEHOLDER = String.raw`\[skill:[\w.:-]+ -- (?:attached|unavailable)\]`;
// Whole runs are taken at once: a group repeated for each character overflows the stack on a huge word.
const WORD = new RegExp(String.raw`(?:[^\s[]+|${SKILL_PLACEHOLDER}|\[)+`, 'g');
const QUOTED_OR_WORD = new RegExp(
  String.raw`"([^"\\]*(?:\\[^][^"\\]*)*)"|(?:[^\s"[]+|${SKILL_PLACEHOLDER}|\[)+|"`,
  'g',
);

/** Splits at whitespace. Only double quotes group, and not at all once one is left open. */
export function splitArguments(raw: string): string[] {
  const tokens: string[] = [];
  for (const [token, quoted] of raw.matchAll(QUOTED_OR_WORD)) {
    if (token === '"') return raw.match(WORD) ?? [];
    tokens.push(quoted?.replace(/\\(["\\])/g, '$1') ?? token);
  }
  return tokens;
}

/** The placeholder's value, or undefined where it stays as the author wrote it. */
export function valueOf(placeholder: Placeholder, values: Substitutions): string | undefined {
  switch (placeholder.form) {
    case 'all':
      return values.raw;
    case 'indexed':
    case 'named':
      return values.tokens[placeholder.index] ?? '';
    case 'bare':
      if (values.declaresArguments) return values.tokens[placeholder.index] ?? '';
      return placeholder.looksLiteral ? undefined : values.tokens[placeholder.index];
    case 'variable':
      if (placeholder.variable === 'SESSION_ID') return values.sessionId;
      if (placeholder.variable === 'PLUGIN_ROOT') return values.pluginFolder;
      if (placeholder.variable === 'EFFORT') return values.effort;
      return placeholder.isBeforeSlash ? values.skillFolder : `${values.skillFolder}/`;
  }
}

/** Fills in a template. Values are never read as syntax. */
export function fillTemplate(template: Template, values: Substitutions): string {
  return template
    .map((node) => (node.kind === 'text' ? node.text : (valueOf(node, values) ?? node.text)))
    .join('');
}
