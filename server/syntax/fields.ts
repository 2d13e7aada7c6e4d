import { HOST_IDS, type HostId } from '../../shared/hosts.ts';

export interface Field {
  /** `words` is a list of strings, or one string. */
  readonly type: 'string' | 'boolean' | 'words' | 'list' | 'map';
  /** Markdown, for hover and completion. */
  readonly documentation: string;
  /** Values worth offering. */
  readonly values?: readonly string[];
  /** The agents that act on the field. */
  readonly hosts: readonly HostId[];
  /** `format`: the open Agent Skills format defines it. `skillwright`: we act on it. `host`: only `hosts` do. */
  readonly definedBy: 'format' | 'skillwright' | 'host';
}

const BOOLEANS = ['true', 'false'];

/** The known header keys, in the order in which they are offered. */
export const FIELDS: ReadonlyMap<string, Field> = new Map(
  Object.entries<Field>({
    name: {
      type: 'string',
      documentation:
        "What the skill is invoked by: up to 64 lower-case letters, digits and hyphens, the same as its folder's name.",
      hosts: HOST_IDS,
      definedBy: 'format',
    },
    description: {
      type: 'string',
      documentation:
        'What the skill does and when to use it, in up to 1,024 characters. A model picks skills by this text alone.',
      hosts: HOST_IDS,
      definedBy: 'format',
    },
    'argument-hint': {
      type: 'string',
      documentation: 'Shown while a user types arguments, such as `"[file] [mode]"`. Keep the quotes.',
      hosts: ['copilot', 'claude'],
      definedBy: 'skillwright',
    },
    arguments: {
      type: 'words',
      documentation: 'Names for the arguments, by position. With `[service, env]`, `$env` is the second one.',
      hosts: ['claude'],
      definedBy: 'skillwright',
    },
    'allowed-tools': {
      type: 'words',
      documentation:
        "Tools that may run without asking, as `Tool` or `Tool(specifier)`, such as `Bash(git log:*)`. It takes no tool away. The skill's own injections need a rule here.",
      hosts: ['claude'],
      definedBy: 'format',
    },
    'user-invocable': {
      type: 'boolean',
      documentation: '`false` leaves the skill to the model and to skills that attach it. Default: `true`.',
      values: BOOLEANS,
      hosts: ['copilot', 'claude'],
      definedBy: 'skillwright',
    },
    'disable-model-invocation': {
      type: 'boolean',
      documentation:
        '`true` keeps the model from invoking this skill, and any skill that attaches it. Default: `false`.',
      values: BOOLEANS,
      hosts: ['copilot', 'pi', 'claude'],
      definedBy: 'skillwright',
    },
    context: {
      type: 'string',
      documentation:
        '`fork` runs the skill in a conversation of its own and returns the result. Default: `inline`.',
      values: ['fork', 'inline'],
      hosts: ['claude'],
      definedBy: 'skillwright',
    },
    agent: {
      type: 'string',
      documentation: 'The role that runs a fork. It counts only with `context: fork`.',
      values: ['reviewer', 'verifier', 'explorer'],
      hosts: ['claude'],
      definedBy: 'skillwright',
    },
    model: {
      type: 'string',
      documentation: 'A model or a tier for the turn, when this skill is its only command or a fork.',
      hosts: ['claude'],
      definedBy: 'skillwright',
    },
    effort: {
      type: 'string',
      documentation: 'The reasoning effort for the turn, when this skill is its only command or a fork.',
      values: ['low', 'medium', 'high', 'xhigh', 'max'],
      hosts: ['claude'],
      definedBy: 'skillwright',
    },
    paths: {
      type: 'words',
      documentation:
        'Globs. The model hears of the skill only once a matching file is touched. It can always be invoked by name.',
      hosts: ['claude'],
      definedBy: 'skillwright',
    },
    hooks: {
      type: 'map',
      documentation:
        'Commands to run on events while this skill is a command: event, then matcher, then handlers.',
      hosts: ['claude'],
      definedBy: 'skillwright',
    },
    'ptc-primitives': {
      type: 'list',
      documentation:
        'The only tools that the turn may use; `[]` is none. Stacked commands keep what all of them list.',
      hosts: [],
      definedBy: 'skillwright',
    },
    'display-name': {
      type: 'string',
      documentation: 'A label for lists. Default: the name.',
      hosts: [],
      definedBy: 'skillwright',
    },
    license: {
      type: 'string',
      documentation: "The licence's name, or the bundled file that holds it.",
      hosts: [],
      definedBy: 'format',
    },
    compatibility: {
      type: 'string',
      documentation:
        'What the skill needs of its surroundings, such as programs or a network, in up to 500 characters.',
      hosts: [],
      definedBy: 'format',
    },
    metadata: {
      type: 'map',
      documentation: 'Keys of your own, such as `author` or `version`, with strings for values.',
      hosts: [],
      definedBy: 'format',
    },
    when_to_use: {
      type: 'string',
      documentation: 'More about when to use the skill, listed after its description.',
      hosts: ['claude'],
      definedBy: 'host',
    },
    'disallowed-tools': {
      type: 'words',
      documentation: 'Tools that are taken away while the skill is active.',
      hosts: ['claude'],
      definedBy: 'host',
    },
    background: {
      type: 'boolean',
      documentation: 'Whether a fork runs in the background.',
      values: BOOLEANS,
      hosts: ['claude'],
      definedBy: 'host',
    },
    shell: {
      type: 'string',
      documentation: "The shell that runs the skill's injections.",
      values: ['bash', 'powershell'],
      hosts: ['claude'],
      definedBy: 'host',
    },
  }),
);
