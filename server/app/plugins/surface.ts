import path from 'node:path';
import type { Files } from '../../catalog/files.ts';
import { relativePath } from '../../catalog/paths.ts';
import { skillRootsOf } from '../../catalog/plugin-registry.ts';
import type { Plugin } from '../../catalog/plugin.ts';
import { scanRoots } from '../../catalog/roots.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { finish } from '../../catalog/walk.ts';
import { namedFiles } from '../../prepare/named-files.ts';
import { hashOf, sha256 } from '../../prepare/trust.ts';
import { hooksOfFile, hooksOfHeader, hooksOfManifest, type Hook, type HookSet } from '../../syntax/hooks.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Disk } from '../ports.ts';
import { uncachedFiles } from '../trust.ts';

/** All that a plugin would bring, whether it is enabled or not. */
export interface Surface {
  readonly skills: readonly Skill[];
  /** Those of its manifest or hook file. */
  readonly own: Readonly<HookSet> & { readonly path: string };
  /** Its skills' hooks too, each with its file, relative to the plugin. */
  readonly handlers: readonly (Hook & { readonly file: string })[];
}

export interface Fingerprint {
  readonly hash: string;
  /** Relative to the plugin. */
  readonly namedFiles: readonly string[];
}

export function surfaceOf(snapshot: Snapshot, plugin: Plugin): Surface {
  const { files, project } = snapshot;
  const { roots } = finish(scanRoots(files, { roots: skillRootsOf(files, project, plugin), passedOver: [] }));
  const skills = [...new Set(roots.flatMap(({ skillPaths }) => skillPaths))]
    .flatMap((file) => snapshot.skillAt(file) ?? [])
    .filter((skill) => !skill.loadFault);
  const own = ownHooks(files, plugin);
  const from = (file: string, hooks: readonly Hook[]): Surface['handlers'] =>
    hooks.map((hook) => ({ ...hook, file: relativePath(plugin.folder, file) }));
  const ofSkills = skills.flatMap(({ metadata, path: file }) =>
    metadata.hooks ? from(file, hooksOfHeader(metadata.hooks).hooks) : [],
  );
  return { skills, own, handlers: [...from(own.path, own.hooks), ...ofSkills] };
}

/** Covers every handler and the files that they name, as those are on disk now. */
export function fingerprintOf(disk: Disk, { folder }: Plugin, { handlers }: Surface): Fingerprint {
  const files = uncachedFiles(disk);
  // A hook that looks for a project's `.git` does not mean the plugin's.
  const history = path.join(folder, '.git');
  const named = namedFiles(
    { ...files, list: (each) => (each === history ? undefined : files.list(each)) },
    folder,
    handlers.map(({ command }) => command),
  );
  const lines = [
    ...handlers.map(({ file, event, matcher, type, command, timeout, failClosed }) =>
      JSON.stringify([file, event, matcher, type, command, timeout, failClosed]),
    ),
    ...[...named].map(([name, file]) => JSON.stringify([name, hashOf(file)])),
  ];
  return { hash: sha256([...new Set(lines)].sort().join('\n')), namedFiles: [...named.keys()] };
}

function ownHooks(files: Files, { hooks, manifest }: Plugin): Surface['own'] {
  if (hooks && 'inline' in hooks) return { ...hooksOfManifest(hooks.inline), path: manifest.path };
  const file = hooks && files.read(hooks.path);
  return file ? { ...hooksOfFile(file), path: file.path } : { hooks: [], problems: [], path: manifest.path };
}
