import type { Settings } from '../../shared/settings.ts';
import { parseToolRule, type ToolRule } from '../syntax/tool-rules.ts';

/** What a fork is for. A role only ever takes away: any skill can name one, so none grants anything. */
export interface Role {
  readonly name: string;
  readonly prompt: string;
  /** Every call must be covered by one of these. Absent where there is no such limit. */
  readonly tools?: readonly ToolRule[];
  /** Added to the user's deny rules. */
  readonly deny?: readonly ToolRule[];
  /** The key of the workload that chooses its model. */
  readonly workload: string;
}

const bash = (specifier: string): ToolRule => ({ tool: 'Bash', specifier });

/** Git commands that only read, and `head` as a filter. */
export const GIT_READING: readonly ToolRule[] = [
  ...['diff', 'status', 'log', 'show', 'merge-base', 'rev-parse', 'ls-files', 'cat-file'].map((verb) =>
    bash(`git ${verb}:*`),
  ),
  bash('head'),
];

const FILE_READING = ['ls', 'cat', 'head', 'tail', 'wc', 'grep', 'pwd'].map((program) =>
  bash(`${program}:*`),
);
const READING_TOOLS = ['Read', 'Grep', 'Glob', 'ListSkills'].map((tool) => ({ tool }));

/** The ways in which those Git commands do more than read the repository. Some take a shortened option. */
const GIT_OVERREACH = [
  // They write a file or start a program.
  ...['--output', '--ext-', '--textc', '--show-signature', '--help'].map((option) => `git * ${option}*`),
  'git cat-file* --t*',
  'git cat-file* --fi*',
  // Given a path outside the repository, `git diff` prints any file.
  ...[' --no-index*', ' /*', ' ~*', '../*', '[ /]..:*'].map((operand) => `git diff*${operand}`),
].map(bash);

const REPORT =
  'You work apart from the conversation that started you. Your last message is all that it receives.';

export const GENERAL_ROLE: Role = { name: 'general', prompt: REPORT, workload: 'general' };

export const BUNDLED_ROLES = {
  reviewer: {
    name: 'reviewer',
    prompt: `You review a change, and alter nothing. Report only faults that you can point to: the file and line, what goes wrong, and when. ${REPORT}`,
    tools: [...READING_TOOLS, ...GIT_READING],
    deny: GIT_OVERREACH,
    workload: 'reviewer',
  },
  verifier: {
    name: 'verifier',
    prompt: `You test whether work does what is claimed, and edit no file. Try to make it fail, run the checks that you are allowed to, and say what you ran and saw. ${REPORT}`,
    tools: [...READING_TOOLS, { tool: 'Bash' }],
    deny: GIT_OVERREACH,
    workload: 'verifier',
  },
  explorer: {
    name: 'explorer',
    prompt: `You find things out by reading, and alter nothing. Answer with the paths and lines that support what you say. ${REPORT}`,
    tools: [...READING_TOOLS, ...GIT_READING, ...FILE_READING],
    deny: GIT_OVERREACH,
    workload: 'explorer',
  },
} as const satisfies Record<string, Role>;

/** Skills written for Claude Code use these names. */
const ALIASES: Readonly<Record<string, Role>> = {
  Explore: BUNDLED_ROLES.explorer,
  'general-purpose': GENERAL_ROLE,
};

export function namesOf(role: Role): string[] {
  return [role.name, ...Object.keys(ALIASES).filter((alias) => ALIASES[alias] === role)];
}

/** The user's role of that name, else a bundled one. */
export function roleNamed({ agents = {} }: Settings, name: string = GENERAL_ROLE.name): Role | undefined {
  const own = Object.hasOwn(agents, name) ? agents[name] : undefined;
  if (!own) return new Map(Object.entries({ ...BUNDLED_ROLES, ...ALIASES, general: GENERAL_ROLE })).get(name);
  return {
    name,
    prompt: `${own.prompt}\n\n${REPORT}`,
    tools: own.tools?.flatMap((rule) => parseToolRule(rule) ?? []),
    workload: own.workload ?? name,
  };
}
