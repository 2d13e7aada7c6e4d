import path from 'node:path';
import { isWithin, relativePath } from '../catalog/paths.ts';
import { globMatcher } from '../syntax/patterns.ts';
import type { ToolRule } from '../syntax/tool-rules.ts';
import { matchesCommand, matchesWildcards } from './command-pattern.ts';
import { simpleCommands } from './shell-parser.ts';
import { baseName } from './shell-programs.ts';
import { surveyScript } from './shell-survey.ts';

/** One use of a tool. Give the one key that says what it acts on, if there is one. */
export interface ToolUse {
  readonly tool: string;
  /** For Bash. */
  readonly command?: string;
  /** For an injection, the command as patterns see it. Null where it is complex. */
  readonly parts?: readonly string[] | null;
  /** For a file tool: absolute, or relative to the project. */
  readonly path?: string;
  /** For WebFetch. */
  readonly url?: string;
  /** For Agent and Skill. */
  readonly name?: string;
}

export interface Permissions {
  readonly deny: readonly ToolRule[];
  readonly grants: readonly ToolRule[];
  readonly project: string;
  readonly home: string;
  /** Where a path leads through its links, whether or not it exists. Undefined through a broken link. */
  realPath(path: string): string | undefined;
}

export type Decision =
  | { readonly verdict: 'allow' }
  | { readonly verdict: 'deny'; readonly reason: string }
  /** No rule speaks. `uncovered` is the first command without one; a complex command has none. */
  | { readonly verdict: 'ask'; readonly uncovered?: string };

/** A deny rule wins over every grant. A grant must cover all of a use; a deny rule need only touch it. */
export function decide(use: ToolUse, permissions: Permissions): Decision {
  const reason = denialOf(use, permissions);
  if (reason !== undefined) return { verdict: 'deny', reason };
  // A wildcard in a granted name stands only for tools of an MCP server, never for the shell.
  const grants = permissions.grants.filter(({ tool }) =>
    tool.startsWith('mcp__') ? matchesWildcards(tool, use.tool) : namesOf(use).includes(tool),
  );
  if (grants.some(({ specifier }) => specifier === undefined)) return { verdict: 'allow' };
  const patterns = grants.flatMap(({ specifier }) => specifier ?? []);
  if (use.command === undefined) {
    const isCovered = patterns.some((pattern) => matchesTarget(pattern, use, permissions, false));
    return { verdict: isCovered ? 'allow' : 'ask' };
  }
  const parts = use.parts === undefined ? simpleCommands(use.command) : use.parts;
  if (!parts) return { verdict: 'ask' };
  const uncovered = parts.find((part) => !patterns.some((pattern) => matchesCommand(pattern, part)));
  return uncovered === undefined ? { verdict: 'allow' } : { verdict: 'ask', uncovered };
}

export function formatRule({ tool, specifier }: ToolRule): string {
  return specifier === undefined ? tool : `${tool}(${specifier})`;
}

/** An agent does not say whether it edits a file or writes it whole. */
function namesOf({ tool }: ToolUse): string[] {
  return tool === 'Edit' ? [tool, 'Write'] : [tool];
}

function denialOf(use: ToolUse, permissions: Permissions): string | undefined {
  const rules = permissions.deny.filter(({ tool }) =>
    namesOf(use).some((name) => matchesWildcards(tool, name)),
  );
  if (rules.length === 0) return undefined;
  const survey = use.command === undefined ? undefined : surveyScript(use.command);
  // A rule also sees a command without its quotes, and without the folder of its program.
  const spellings = survey && [
    ...(use.parts ?? simpleCommands(use.command ?? '') ?? [use.command?.trim() ?? '']),
    ...survey.commands.flatMap(([program = '', ...rest]) =>
      [program, baseName(program)].map((name) => [name, ...rest].join(' ')),
    ),
  ];
  const rule = rules.find(
    ({ specifier }) =>
      specifier === undefined ||
      (spellings?.some((text) => matchesCommand(specifier, text)) ??
        matchesTarget(specifier, use, permissions, true)),
  );
  if (rule) return `your deny rule ${formatRule(rule)} forbids it`;
  return survey?.isWellFormed === false
    ? 'it is not valid Bash, so your deny rules cannot be checked'
    : undefined;
}

function matchesTarget(pattern: string, use: ToolUse, permissions: Permissions, isDenial: boolean): boolean {
  if (use.path !== undefined) return matchesPath(pattern, use.path, permissions, isDenial);
  if (use.name !== undefined) return matchesWildcards(pattern, use.name);
  // What cannot be told apart from the forbidden thing is forbidden.
  if (use.url === undefined || !URL.canParse(use.url)) return isDenial;
  const host = new URL(use.url).hostname.replace(/\.$/, '');
  return matchesWildcards(pattern.replace(/^domain:/, '').toLowerCase(), host);
}

/** What a path pattern starts at, which on Windows may be a drive, and the rest of it. */
const ANCHORED = /^(~\/|\/+|\.\/|[a-z]:\/)?([^]*)$/i;

function matchesPath(pattern: string, given: string, permissions: Permissions, isDenial: boolean): boolean {
  const { project, home, realPath } = permissions;
  const written = path.resolve(project, given);
  // `link/..` is not the folder that holds the link.
  const real = realPath(path.isAbsolute(given) ? given : project + path.sep + given);
  if (real === undefined) return isDenial;
  const [, anchor = '', rest = ''] = ANCHORED.exec(pattern.replaceAll(path.sep, '/')) ?? [];
  const base = anchor === '~/' ? home : path.resolve(project, anchor);
  // On macOS and Windows, `.ENV` is the forbidden `.env`.
  const fold = (text: string): string => (isDenial ? text.normalize().toLowerCase() : text);
  const glob = fold(rest.endsWith('/') ? `${rest}**` : rest);
  if (glob === '') return false;
  // As in .gitignore, a forbidden folder takes what it holds with it, and a bare name is forbidden everywhere.
  const isName = anchor === '' && !glob.includes('/');
  const below = isDenial && !glob.endsWith('*') ? [`${isName ? '**/' : ''}${glob}/**`] : [];
  const matcher = globMatcher([glob, ...below]);
  const isMatch = (target: string): boolean => matcher(fold(target)) ?? isDenial;
  const matches = (target: string): boolean =>
    [base, realPath(base) ?? base].some(
      (folder) => isWithin(folder, target) && isMatch(relativePath(folder, target)),
    );
  if (!isDenial) return matches(real);
  return [written, real].some(
    (target) =>
      matches(target) ||
      (anchor === '' && isMatch(path.basename(target))) ||
      (anchor === '' && glob.startsWith('**/') && !isWithin(project, target) && isMatch(target)),
  );
}
