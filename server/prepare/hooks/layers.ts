import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { hookFilesIn } from '../../catalog/hook-files.ts';
import { isWithin, relativePath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { hooksOfFile, hooksOfHeader, type HookSet } from '../../syntax/hooks.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { RESTRICTED, type Runtime } from '../runtime.ts';
import { subjectOfHookFile, type TrustSubject } from '../trust.ts';

/** The hooks of one file, and how they are run. */
export interface HookLayer extends Readonly<HookSet> {
  readonly path: string;
  /** The working directory. */
  readonly folder: string;
  readonly variables?: Readonly<Record<string, string>>;
  /** Called before each of its handlers starts. */
  readonly beforeRun?: () => Promise<void>;
  /** Given where it came with the project. It is left out until the user trusts this. */
  readonly subject?: TrustSubject;
  /** Says why the file's hooks are not in this layer. */
  readonly withheld?: string;
}

/** The hooks of enabled plugins, as far as the user has consented to them. */
export interface PluginHooks {
  readonly layers: readonly HookLayer[];
  /** What the header hooks of a plugin's skill run with. Undefined leaves them out. */
  consentFor(skill: Skill): Pick<HookLayer, 'variables' | 'beforeRun'> | undefined;
}

export interface AdmittedHooks {
  readonly ok: true;
  readonly layers: readonly HookLayer[];
  /** What was left out, and why. */
  readonly warnings: readonly string[];
}

/** The hooks that apply with no skill, for an event outside a prompt. It may ask the user for trust. */
export async function loadHooks(runtime: Runtime): Promise<AdmittedHooks | Failure> {
  const layers = workspaceLayers(runtime);
  await runtime.trust.request(
    layers.flatMap(({ subject }) => subject ?? []),
    [],
  );
  return admitLayers(runtime, layers);
}

/** In the order in which they run, trusted or not. */
export function workspaceLayers({ snapshot, plugins }: Runtime): HookLayer[] {
  const { files, project, environment } = snapshot;
  const read = (folder: string): TextFile[] => hookFilesIn(folder).flatMap((file) => files.read(file) ?? []);
  const layerOf = (file: TextFile, folder: string): HookLayer => ({
    ...hooksOfFile(file),
    path: file.path,
    folder,
  });
  const inProject = files.realPath(environment.home) === project ? [] : read(project);
  return [
    ...read(environment.home).map((file) => layerOf(file, path.dirname(file.path))),
    ...plugins.layers,
    ...inProject.map((file) => ({ ...layerOf(file, project), subject: subjectOfHookFile(file) })),
  ];
}

/** The header hooks of a skill that is invoked as a command. */
export function skillLayer({ snapshot, trust, plugins }: Runtime, skill: Skill): HookLayer | undefined {
  const { metadata, folder } = skill;
  if (!metadata.hooks) return undefined;
  const isOfPlugin = snapshot.catalog.bySource(skill.source)?.root.origin === 'plugin';
  const consent = isOfPlugin ? plugins.consentFor(skill) : {};
  if (!consent) return undefined;
  const { hooks, problems } = hooksOfHeader(metadata.hooks);
  const subject = trust.subjectOf(skill);
  return {
    // What ends with a fork is the fork, not the turn.
    hooks: hooks.map((hook) =>
      metadata.context === 'fork' && hook.event === 'Stop' ? { ...hook, event: 'SubagentStop' } : hook,
    ),
    problems,
    path: skill.path,
    folder: subject && !isOfPlugin ? snapshot.project : folder,
    variables: { ...consent.variables, CLAUDE_SKILL_DIR: `${folder}/`, MEVEDEL_SKILL_DIR: `${folder}/` },
    beforeRun: consent.beforeRun,
    subject,
  };
}

/** Keeps the layers that may run. */
export function admitLayers(runtime: Runtime, candidates: readonly HookLayer[]): AdmittedHooks | Failure {
  const layers: HookLayer[] = [];
  const warnings: string[] = [];
  for (const layer of candidates) {
    const name = shownPath(runtime.snapshot, layer.path);
    const [first] = layer.problems;
    // The user's own file may hold a guard, so nothing goes on without it.
    if (first?.keys.length === 0 && !layer.subject && path.extname(layer.path) === '.json')
      return failure('invalid-settings', `${layer.path}: ${first.message}.`);
    for (const { message } of layer.problems) warnings.push(`A hook in ${name} is left out: ${message}.`);
    if (layer.withheld) warnings.push(layer.withheld);
    if (layer.hooks.length === 0) continue;
    const obstacle = obstacleTo(runtime, layer.subject);
    if (obstacle) warnings.push(`The hooks in ${name} are left out: ${obstacle}.`);
    else layers.push(layer);
  }
  return { ok: true, layers, warnings };
}

/** Why code from this file may not run, if it may not. */
export function obstacleTo({ ui, trust }: Runtime, subject: TrustSubject | undefined): string | undefined {
  if (ui.isRestricted) return RESTRICTED;
  return subject && !trust.has(subject)
    ? 'you have not trusted the file as it is now. Review it with `skillwright trust`'
    : undefined;
}

export function shownPath({ project }: Snapshot, file: string): string {
  return isWithin(project, file) ? relativePath(project, file) : file;
}
