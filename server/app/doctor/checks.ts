import { version } from '../../../package.json';
import { targetKindOf } from '../../catalog/files.ts';
import { resolveSetting } from '../../catalog/roots.ts';
import { displayPath } from '../../ide/describe.ts';
import { markdownParser } from '../../syntax/markdown-parser.ts';
import type { CommandContext } from '../commands/context.ts';
import { list, PASSED_OVER_BECAUSE } from '../commands/list.ts';
import { allSubjects } from '../commands/trust.ts';
import { configurationPaths } from '../configuration.ts';
import { listPlugins } from '../plugins/list.ts';
import { findProgram, installedAgents } from '../programs.ts';
import { isTrusted, readTrust } from '../trust-store.ts';

/** One fact about the set-up. A `note` limits what can be done; a `problem` is a fault. */
export interface Check {
  readonly topic: 'program' | 'settings' | 'roots' | 'plugins' | 'trust' | 'engine';
  readonly status: 'ok' | 'note' | 'problem';
  readonly message: string;
}

type Facts = Iterable<readonly [Check['status'], string]>;

/** It starts no program and uses no network. */
export function runChecks(context: CommandContext): Check[] {
  const topics = { program, settings, roots, plugins, trust, engine };
  return Object.entries(topics).flatMap(([topic, facts]) =>
    [...facts(context)].map(([status, message]) => ({ topic: topic as Check['topic'], status, message })),
  );
}

function* program({ workspace }: CommandContext): Facts {
  yield ['ok', `skillwright ${version} on Node ${process.versions.node}, in ${workspace.project}`];
  yield markdownParser().name === 'satteri'
    ? ['ok', 'Markdown is parsed by satteri']
    : ['note', 'Markdown is parsed by remark, which is slower: no satteri binary is installed here'];
  if (!findProgram(workspace, 'bash')) yield ['note', '`bash` is not on PATH; injections and hooks need it'];
  if (!findProgram(workspace, 'git'))
    yield ['note', '`git` is not on PATH; plugins, reviews and worktrees need it'];
}

function* settings({ workspace }: CommandContext): Facts {
  const { configuration, ports, project, store } = workspace;
  const paths = configurationPaths(project, ports.environment);
  const problems = configuration.problems.map(({ error }) => error.message);
  for (const file of [paths.user, paths.project]) {
    const shown = displayPath(workspace.snapshot(), file);
    if (!problems.some((message) => message.startsWith(file)))
      yield ['ok', `${shown} ${store.saved.read(file) ? 'is in use' : 'is absent, so the defaults hold'}`];
  }
  for (const message of problems) yield ['problem', message];
}

function* roots(context: CommandContext): Facts {
  const { workspace } = context;
  const snapshot = workspace.snapshot();
  const { entries } = snapshot.catalog;
  for (const { folder, origin } of snapshot.rootScan().roots) {
    const count = entries.filter(({ root }) => root.folder === folder).length;
    yield ['ok', `${displayPath(snapshot, folder)} (${origin}): ${count} in the catalog`];
  }
  const { projectRoots, userRoots, settings: given } = workspace.configuration;
  for (const named of [...projectRoots, ...userRoots, ...(given.managedRoots ?? [])]) {
    if (
      targetKindOf(snapshot.files, resolveSetting(snapshot.project, snapshot.environment.home, named)) !==
      'folder'
    )
      yield ['problem', `${named} is a root in the settings, but there is no such folder`];
  }
  for (const { path, reason } of list(context).passedOver)
    yield ['problem', `${path} is passed over: ${PASSED_OVER_BECAUSE[reason]}`];
  const strays = snapshot.skills.filter((skill) => !snapshot.rootOf(skill.path)).length;
  if (strays > 0)
    yield [
      'note',
      `${strays} outside every root: linted, but not invocable until their folder is in \`roots\``,
    ];
}

function* plugins({ workspace }: CommandContext): Facts {
  for (const { name, state, hooks, problems, source } of listPlugins(workspace)) {
    if (state === 'missing') yield ['problem', `${name} is enabled, but ${source} holds no such plugin`];
    else if (problems.length > 0) yield ['problem', `${name}: ${problems.join('; ')}`];
    else if (hooks === 'pending')
      yield ['note', `${name}: its hooks wait for \`skillwright plugin hooks ${name} on\``];
    else yield ['ok', `${name} is ${state}`];
  }
}

function* trust(context: CommandContext): Facts {
  const { workspace, ui } = context;
  if (ui.isRestricted) yield ['note', 'The editor does not trust this workspace, so nothing runs'];
  const stored = readTrust(workspace);
  if (!stored.ok) return yield ['problem', stored.error.message];
  const subjects = allSubjects(context);
  const trusted = subjects.filter((subject) => isTrusted(workspace, stored.value, subject)).length;
  const count = `${trusted} of the ${subjects.length} with commands, hooks or grants`;
  if (subjects.length === 0) yield ['ok', 'No file of this project needs trust'];
  else if (trusted === subjects.length) yield ['ok', `Trusted files: ${count}`];
  else yield ['note', `Trusted files: ${count}. Review the rest with \`skillwright trust\``];
}

function* engine({ workspace }: CommandContext): Facts {
  const { engine: chosen } = workspace.configuration.settings;
  if (!chosen) {
    const agents = installedAgents(workspace).map(([name]) => name);
    const offer = agents.length > 0 ? `. Agents on PATH: ${agents.join(', ')}` : '';
    yield ['note', `None is set, so Send only shows the prompt${offer}`];
  } else if (chosen.type === 'acp') {
    const [name = ''] = chosen.command;
    const found = findProgram(workspace, name);
    yield found ? ['ok', `The ACP agent ${found}`] : ['problem', `The ACP agent \`${name}\` is not found`];
  } else {
    // Only the origin, as the rest of an address may hold a secret.
    yield ['ok', `${chosen.model} at ${new URL(chosen.baseUrl).origin}`];
    if (chosen.apiKeyEnv && !process.env[chosen.apiKeyEnv])
      yield ['problem', `The variable ${chosen.apiKeyEnv}, which should hold its key, is not set`];
  }
}
