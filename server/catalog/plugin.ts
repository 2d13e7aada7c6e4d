import path from 'node:path';
import { isObject, parseJson } from '../syntax/json.ts';
import type { TextFile } from '../syntax/text-file.ts';
import type { Files } from './files.ts';
import { childPath, isWithin } from './paths.ts';
import { FAMILIES } from './roots.ts';

/** Where a plugin keeps its manifest. The first that exists counts. */
export const MANIFEST_FOLDERS: readonly string[] = ['.codex-plugin', '.claude-plugin'];
export const MANIFEST_FILE_NAME = 'plugin.json';

export interface ManifestProblem {
  /** The path of keys to the value at fault; empty for the file as a whole. */
  readonly keys: readonly (string | number)[];
  readonly message: string;
}

export interface Plugin {
  readonly folder: string;
  readonly manifest: TextFile;
  readonly name: string;
  readonly version?: string;
  readonly description?: string;
  readonly skillFolders: readonly string[];
  readonly hooks: { readonly path: string } | { readonly inline: object } | undefined;
  /** A plugin that has any cannot be enabled. */
  readonly problems: readonly ManifestProblem[];
}

const PORTABLE_SCHEMAS = 'https://agent-plugins.org/schemas/';

const SCOPES = ['local', 'global'];
const ORIGINS = ['user', 'project', 'bundled', 'managed', 'configured'];
const RESERVED_NAMES = new Set([
  '.',
  '..',
  ...ORIGINS,
  ...SCOPES,
  ...FAMILIES.flatMap(({ family }) => [family, ...SCOPES.map((scope) => `${scope}-${family}`)]),
]);

/** The plugin whose top folder this is. */
export function pluginIn(files: Files, folder: string): Plugin | undefined {
  for (const name of MANIFEST_FOLDERS) {
    const manifestFolder = childPath(folder, name);
    if (files.kindOf(manifestFolder) !== 'folder') continue;
    const manifest = files.read(childPath(manifestFolder, MANIFEST_FILE_NAME));
    if (manifest) return readPlugin(files, manifest);
  }
  return undefined;
}

/** Also takes the portable format, whose manifest lies at the top and is known by its `$schema`. */
export function loadablePluginIn(files: Files, folder: string): Plugin | undefined {
  const plugin = pluginIn(files, folder);
  const manifest = plugin ? undefined : files.read(childPath(folder, MANIFEST_FILE_NAME));
  return manifest?.text.includes(PORTABLE_SCHEMAS) ? readPlugin(files, manifest, folder) : plugin;
}

export function readPlugin(
  files: Files,
  manifest: TextFile,
  folder: string = path.dirname(path.dirname(manifest.path)),
): Plugin {
  const problems: ManifestProblem[] = [];
  const fields = readFields(manifest, problems);

  const text = (key: string): string | undefined => {
    const value = fields[key];
    if (typeof value === 'string' || value === undefined) return value;
    problems.push({ keys: [key], message: `\`${key}\` must be a string` });
    return undefined;
  };
  const ownPath = (value: unknown, ...keys: (string | number)[]): string[] => {
    const fault = pathFault(files, folder, value);
    if (fault) problems.push({ keys, message: `The \`${keys[0]}\` path ${fault}` });
    return fault ? [] : [path.resolve(folder, String(value))];
  };

  const name = text('name') ?? path.basename(folder);
  if (RESERVED_NAMES.has(name) || !/^[\w.-]+$/.test(name)) {
    const fault = RESERVED_NAMES.has(name)
      ? 'is reserved'
      : 'may hold only letters, digits, `_`, `.` and `-`';
    problems.push({ keys: ['name'], message: `The plugin's name ${fault}` });
  }

  const isCodexManifest = path.basename(path.dirname(manifest.path)) === '.codex-plugin';
  const { skills = isCodexManifest ? [] : 'skills', hooks = 'hooks/hooks.json' } = fields;
  const skillFolders = Array.isArray(skills)
    ? skills.flatMap((each, index) => ownPath(each, 'skills', index))
    : ownPath(skills, 'skills');
  const [hooksPath] = isObject(hooks) ? [] : ownPath(hooks, 'hooks');
  return {
    folder,
    manifest,
    name,
    version: text('version'),
    description: text('description'),
    skillFolders,
    hooks: isObject(hooks) ? { inline: hooks } : hooksPath === undefined ? undefined : { path: hooksPath },
    problems,
  };
}

function readFields(manifest: TextFile, problems: ManifestProblem[]): Record<string, unknown> {
  const json = parseJson(manifest);
  if (json.ok && isObject(json.value)) return json.value;
  problems.push({ keys: [], message: `The manifest ${json.ok ? 'must be a JSON object' : json.message}` });
  return {};
}

function pathFault(files: Files, folder: string, value: unknown): string | undefined {
  if (typeof value !== 'string') return 'must be a string';
  if (path.win32.isAbsolute(value)) return 'must be relative to the plugin';
  const target = path.resolve(folder, value);
  if (!isWithin(folder, target)) return 'leads out of the plugin';
  const kind = files.kindOf(target);
  if (kind === 'link') return 'must not be a link';
  const isInside = !kind || isWithin(files.realPath(folder) ?? folder, files.realPath(target) ?? target);
  return isInside ? undefined : 'leads out of the plugin through a link';
}
