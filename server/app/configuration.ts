import path from 'node:path';
import { failure, type Failure } from '../../shared/failure.ts';
import type { ProjectSettings, Settings } from '../../shared/settings.ts';
import type { Environment } from '../catalog/environment.ts';
import type { Files } from '../catalog/files.ts';
import type { PluginSettings } from '../catalog/plugin-registry.ts';
import type { RootSettings } from '../catalog/roots.ts';
import { fileFromText, type TextFile } from '../syntax/text-file.ts';
import { activationFile } from './plugins/activations.ts';
import { readStored, type Schema } from './stored-json.ts';

/** The settings and state in force in a workspace. */
export interface Configuration extends RootSettings, PluginSettings {
  readonly disabled: ReadonlySet<string>;
  /** Files that could not be used. Editing goes on without them; nothing is invoked while there is one. */
  readonly problems: readonly Failure<'invalid-settings'>[];
  /** The versions that were read. */
  readonly sources: readonly (TextFile | undefined)[];
}

export const PROJECT_FOLDER = '.skillwright';

export function configurationPaths(
  project: string,
  environment: Environment,
): Record<'user' | 'project' | 'disabled' | 'plugins', string> {
  return {
    user: path.join(environment.configHome, 'skillwright', 'config.json'),
    project: path.join(project, PROJECT_FOLDER, 'config.json'),
    disabled: path.join(project, PROJECT_FOLDER, 'disabled.json'),
    plugins: path.join(project, PROJECT_FOLDER, 'plugins.json'),
  };
}

/** Lists are joined and tables merged, so that an editor's settings take no deny rule away. An engine is one whole. */
function overlay<Value>(below: Value, above: Value): Value {
  if (Array.isArray(below) && Array.isArray(above)) return [...below, ...above] as Value;
  if (!below || !above || typeof below !== 'object' || typeof above !== 'object') return above ?? below;
  const merged = Object.entries(above).map(([key, value]) => [
    key,
    key === 'engine' || key === 'editor' ? value : overlay(below[key as keyof Value], value),
  ]);
  return { ...below, ...Object.fromEntries(merged) };
}

/** Gives `previous` itself where none of the files has changed. */
export async function readConfiguration(
  files: Files,
  project: string,
  environment: Environment,
  previous?: Configuration,
): Promise<Configuration> {
  const paths = configurationPaths(project, environment);
  const sources = [paths.user, paths.project, paths.disabled, paths.plugins].map((each) => files.read(each));
  if (previous && sources.every((file, index) => file === previous.sources[index])) return previous;

  const problems: Failure<'invalid-settings'>[] = [];
  // Schemas are imported on need: loading zod takes longer than checking a few skills.
  const read = async <Value>(
    file: TextFile | undefined,
    schema: () => Promise<Schema<Value>>,
  ): Promise<Value | undefined> => {
    const stored = file && readStored(file, await schema());
    if (!stored || stored.ok) return stored?.value;
    problems.push(stored);
    return undefined;
  };
  const userSchema = async (): Promise<Schema<Settings>> =>
    (await import('../../shared/settings.ts')).userSettings;
  const { editorSettings } = environment;
  const fromEditor =
    editorSettings === undefined ? undefined : fileFromText("The editor's settings", editorSettings);
  const user = overlay(await read(sources[0], userSchema), await read(fromEditor, userSchema));
  const own = await read(sources[1], async () => (await import('../../shared/settings.ts')).projectSettings);
  const disabled = await read(sources[2], async () => (await import('./disabled-list.ts')).disabledList);
  const plugins = await read(sources[3], async () => activationFile);
  problems.push(...(await unknownRules(paths.user, user)), ...(await unknownRules(paths.project, own)));
  return {
    settings: {
      ...user,
      ...own,
      rules: { ...user?.rules, ...own?.rules },
      ignore: [...(user?.ignore ?? []), ...(own?.ignore ?? [])],
      externalSkills: [...(user?.externalSkills ?? []), ...(own?.externalSkills ?? [])],
    },
    projectRoots: own?.roots ?? [],
    userRoots: user?.roots ?? [],
    disabled: new Set(disabled?.sources),
    pluginRoots: user?.pluginRoots ?? [],
    activations: new Map(Object.entries(plugins?.enabled ?? {})),
    problems,
    sources,
  };
}

async function unknownRules(
  file: string,
  settings: ProjectSettings | undefined,
): Promise<Failure<'invalid-settings'>[]> {
  if (!settings?.rules) return [];
  const { describeUnknownRule } = await import('../lint/unknown-rule.ts');
  const issues = Object.keys(settings.rules).flatMap((id) => {
    const unknown = describeUnknownRule(id);
    return unknown ? [`"rules.${id}": ${unknown}`] : [];
  });
  return issues.length > 0 ? [failure('invalid-settings', `${file}: ${issues.join(' ')}`)] : [];
}
