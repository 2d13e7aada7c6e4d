import { pluginFolderFor } from '../../../catalog/plugin-folder.ts';
import { escapeWildcards, matchesCommand, mayMatchCommand } from '../../../permissions/command-pattern.ts';
import { grantsOf } from '../../../permissions/grants.ts';
import { abridged, describeUncovered, fillInjection } from '../../../permissions/injection.ts';
import type { Injection } from '../../../syntax/body.ts';
import { maskSecrets } from '../../../syntax/secrets.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { textOf } from '../../../syntax/span.ts';
import { audienceOf } from '../../hosts/audience.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { addGrants } from './add-grants.ts';

/** Stands for any argument. A number is accepted in every place where a value is. */
const SAMPLE = '739104562';
const SAMPLES = new RegExp(`${SAMPLE}(?: ${SAMPLE})*`, 'g');

/** Variables that Claude Code writes out in both the command and the rule. */
const CLAUDE_FOLDER = /\$\{CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)\}/;

interface Objection {
  readonly reason: string;
  /** The narrowest rules that would cover it. None where no rule can. */
  readonly rules: readonly string[];
}

export const injectionNotAllowed: Rule = {
  id: 'injection-not-allowed',
  level: 'error',
  summary: 'No `allowed-tools` rule covers an injection, so the skill is refused.',
  explanation:
    "An injection runs only under the skill's own `allowed-tools`, even one that only reads. Each command of a chain or a pipe needs a rule. A redirection, a variable, a wildcard or a control word needs a bare `Bash`, and Elisp needs `Eval`. No rule lets an argument choose the program.\n\nAdd the rule that the message names; an editor offers to. As it grants something, `--fix` does not.\n\nClaude Code has its own list of commands that need no rule, so in one agent's own folder this is a warning.",
  bad: { 'skills/release/SKILL.md': exampleSkill('release', 'Sum up !`git log -5`.') },
  good: {
    'skills/release/SKILL.md': exampleSkill(
      'release',
      'Sum up !`git log -5`.',
      'allowed-tools: Bash(git log -5)',
    ),
  },
  *skill(skill, snapshot) {
    // With a broken header, the rules are not known.
    if (skill.loadFault) return;
    for (const injection of skill.injections) {
      const objection = objectionTo(skill, injection, pluginFolderFor(snapshot, skill));
      if (!objection) continue;
      const { reason, rules } = objection;
      const listed = maskSecrets(rules.map((rule) => `\`${rule}\``).join(' and '));
      const edits = rules.length > 0 ? [addGrants(skill, rules)] : [];
      yield {
        span: injection.span,
        message: `skillwright will refuse the skill: ${reason}.`,
        help: caseHint(skill) ?? (rules.length > 0 ? `Add ${listed} to \`allowed-tools\`.` : undefined),
        severity: audienceOf(snapshot, skill).length === 1 ? 'warning' : undefined,
        offers: edits.map((edit) => ({
          title: `Allow ${listed}`,
          changes: [{ kind: 'edit', file: skill.file, edits: [edit] }],
        })),
      };
    }
  },
};

function caseHint(skill: Skill): string | undefined {
  const slip = grantsOf(skill).find(({ tool }) => tool !== 'Bash' && tool.toLowerCase() === 'bash');
  return slip && `Letter case counts in a tool's name: write \`Bash\` for \`${slip.tool}\`.`;
}

/** Only where no arguments at all would let it run. */
function objectionTo(skill: Skill, injection: Injection, plugin?: string): Objection | undefined {
  const objection = objectionWith(skill, injection, Array(10).fill(SAMPLE).join(' '), plugin);
  const hasBareForm = injection.command.some((node) => node.kind === 'placeholder' && node.form === 'bare');
  const isAwk = hasBareForm && !skill.metadata.declaresArguments;
  return objection && isAwk && !objectionWith(skill, injection, '', plugin) ? undefined : objection;
}

function objectionWith(
  skill: Skill,
  injection: Injection,
  given: string,
  plugin?: string,
): Objection | undefined {
  // One word for `$ARGUMENTS`, which in Elisp code must be a number.
  const values = { ...skill.substitutions(given, SAMPLE), raw: given && SAMPLE, pluginFolder: plugin };
  const filled = fillInjection(injection, values);
  if ('reason' in filled) return { reason: `the command cannot run, as ${filled.reason}`, rules: [] };
  const { tool, parts } = filled.use;
  const specifiers = grantsOf(skill, plugin).flatMap((rule) => (rule.tool === tool ? [rule.specifier] : []));
  if (specifiers.includes(undefined)) return undefined;
  const patterns = specifiers.filter((each) => each !== undefined);
  if (!parts) {
    const isForClaude = [textOf(skill.text, injection.span), patterns.join()].every((each) =>
      CLAUDE_FOLDER.test(each),
    );
    return isForClaude
      ? undefined
      : { reason: describeUncovered(injection.language, undefined), rules: [tool] };
  }
  const uncovered = parts.filter((part) => !patterns.some((pattern) => mayCover(pattern, part)));
  if (uncovered.length === 0) return undefined;
  const named = (text: string, spell: (folder: string) => string): string => {
    const own = text.replaceAll(spell(skill.folder), '${CLAUDE_SKILL_DIR}');
    return plugin ? own.replaceAll(spell(plugin), '${CLAUDE_PLUGIN_ROOT}') : own;
  };
  const shown = named(uncovered[0] as string, String).replace(SAMPLES, '…');
  const rules = uncovered.map((part) =>
    named(escapeWildcards(part), escapeWildcards).replace(SAMPLES, '*').replace(/ \*$/, ':*'),
  );
  return {
    reason: describeUncovered('shell', abridged(maskSecrets(shown))),
    rules: [...new Set(rules)].map((rule) => `Bash(${rule})`),
  };
}

/** `Bash(npm run build)` is a rule for `npm run $0`: it limits the argument. */
function mayCover(pattern: string, part: string): boolean {
  const at = part.indexOf(SAMPLE);
  if (at < 0) return matchesCommand(pattern, part);
  return (
    mayMatchCommand(pattern, part.slice(0, at)) || matchesCommand(pattern, part.replace(SAMPLES, '').trim())
  );
}
