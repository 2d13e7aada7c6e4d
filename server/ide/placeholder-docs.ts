import type { HostId } from '../../shared/hosts.ts';
import type { Placeholder, Variable } from '../syntax/placeholders.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Term } from './terms.ts';

const VARIABLES: Readonly<Record<Variable, string>> = {
  SKILL_DIR: "The absolute path of the skill's folder, for naming a bundled script or file.",
  PLUGIN_ROOT: "The absolute path of the folder of the skill's plugin. Outside a plugin it stays as written.",
  SESSION_ID: 'The id of the conversation.',
  EFFORT: 'The reasoning effort, such as `high`.',
};

const ALL_ARGUMENTS: Term = {
  name: '$ARGUMENTS',
  documentation: 'All that the user typed after the name. A body with no placeholder gets it appended.',
  hosts: ['opencode', 'copilot', 'claude'],
};

/** The placeholders that a skill can use, its own arguments first. */
export function placeholderTerms({ metadata }: Skill): Term[] {
  return [
    ...metadata.argumentNames.map(namedArgument),
    ALL_ARGUMENTS,
    indexedArgument(0),
    ...(Object.keys(VARIABLES) as Variable[]).map((each) => variable(`\${CLAUDE_${each}}`, each)),
  ];
}

export function termOfPlaceholder(placeholder: Placeholder): Term {
  switch (placeholder.form) {
    case 'all':
      return ALL_ARGUMENTS;
    case 'named':
      return namedArgument(placeholder.name, placeholder.index);
    case 'indexed':
      return indexedArgument(placeholder.index);
    case 'variable':
      return variable(placeholder.text, placeholder.variable);
    case 'bare':
      return {
        name: placeholder.text,
        documentation: `${position(placeholder.index)} opencode counts from \`$1\` instead. Write \`\\${placeholder.text}\` for the text itself.`,
        hosts: ['copilot', 'claude'],
      };
  }
}

export function namedArgument(name: string, index: number): Term {
  const documentation = `${position(index)} It is empty if that was not given.`;
  return { name: `$${name}`, documentation, hosts: ['claude'] };
}

function indexedArgument(index: number): Term {
  const documentation = `${position(index)} Blanks divide arguments, and double quotes group them.`;
  return { name: `$ARGUMENTS[${index}]`, documentation, hosts: ['claude'] };
}

function variable(name: string, which: Variable): Term {
  const hosts: HostId[] = name.includes('CLAUDE_') ? ['claude'] : [];
  return { name, documentation: VARIABLES[which], hosts };
}

function position(index: number): string {
  const ordinal = ['first', 'second', 'third', 'fourth', 'fifth'][index];
  return ordinal ? `The ${ordinal} argument.` : `Argument number ${index + 1}.`;
}
