import { createHash } from 'node:crypto';
import path from 'node:path';
import { isWithin, relativePath } from '../catalog/paths.ts';
import type { Files } from '../catalog/files.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { writtenGrantsOf } from '../permissions/grants.ts';
import { hooksOfFile, hooksOfHeader, type Hook } from '../syntax/hooks.ts';
import type { Skill } from '../syntax/skill.ts';
import { textOf } from '../syntax/span.ts';
import { savedText, type TextFile } from '../syntax/text-file.ts';
import { namedFiles } from './named-files.ts';

/** One version of a file from the project, and all that trusting it allows. */
export interface TrustSubject {
  readonly path: string;
  readonly hash: string;
  readonly injections: readonly {
    readonly language: 'shell' | 'elisp' | 'javascript';
    readonly command: string;
  }[];
  readonly hooks: readonly Hook[];
  readonly grants: readonly string[];
  /** Files of the skill or its plugin that its commands name, relative to the skill. The hash covers them. */
  readonly namedFiles: readonly string[];
}

export interface Trust {
  /** Undefined where the skill is the user's own, or has nothing to trust. */
  subjectOf(skill: Skill): TrustSubject | undefined;
  has(subject: TrustSubject): boolean;
  /** Asks the user about those that are not trusted yet. After a refusal it asks again only for what is `needed`. */
  request(subjects: readonly TrustSubject[], needed: readonly TrustSubject[]): Promise<void>;
}

/** Whether a skill came from somewhere other than the user's own roots. */
export function needsTrust(snapshot: Snapshot, skill: Skill): boolean {
  const { catalog, project, environment, files } = snapshot;
  const root = catalog.bySource(skill.source)?.root ?? snapshot.rootOf(skill.path);
  if (!root) return true;
  // In the home folder, the project's standard roots are the user's.
  if (root.place && project === files.realPath(environment.home)) return false;
  return root.isInProject || (root.origin !== 'bundled' && isWithin(project, skill.realPath));
}

/** `files` should be uncached: the named files are about to be run. */
export function subjectOfSkill(skill: Skill, files: Files, pluginFolder?: string): TrustSubject | undefined {
  const { text, metadata, file } = skill;
  const injections = skill.injections.map(({ language, commandSpan }) => ({
    language,
    command: textOf(text, commandSpan).replaceAll('\r\n', '\n'),
  }));
  const hooks = metadata.hooks ? hooksOfHeader(metadata.hooks).hooks : [];
  const grants = writtenGrantsOf(skill);
  if (injections.length + hooks.length + grants.length === 0) return undefined;
  const commands = [...injections, ...hooks].map(({ command }) => command);
  const named = namedFiles(files, skill.folder, commands);
  if (pluginFolder) {
    const inPlugin = commands.filter((command) => command.includes('PLUGIN_ROOT'));
    for (const [name, each] of namedFiles(files, pluginFolder, inPlugin))
      named.set(relativePath(skill.folder, path.join(pluginFolder, name)), each);
  }
  named.delete('SKILL.md');
  const hash =
    named.size === 0
      ? hashOf(file)
      : sha256(JSON.stringify([hashOf(file), ...[...named].map(([name, each]) => [name, hashOf(each)])]));
  return { path: skill.realPath, hash, injections, hooks, grants, namedFiles: [...named.keys()] };
}

export function subjectOfHookFile(file: TextFile): TrustSubject {
  const { hooks } = hooksOfFile(file);
  return { path: file.path, hash: hashOf(file), injections: [], hooks, grants: [], namedFiles: [] };
}

/** SHA-256 of the bytes that were read. */
export function hashOf(file: TextFile): string {
  if (file.fault?.kind === 'encoding') return sha256(file.fault.bytes);
  return sha256(file.fault ? JSON.stringify(file.fault) : savedText(file));
}

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}
