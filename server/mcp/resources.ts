import type { Resource } from '@modelcontextprotocol/server';
import {
  DIRECTORY_MIME_TYPE,
  SKILL_LIMITS,
  type SkillReadResult,
} from '@modelcontextprotocol/server/ext/skills';
import path from 'node:path';
import {
  ADDRESS_SCHEME,
  aliasOf,
  digestOf,
  encodePart,
  resolveAddress,
  type Addressed,
} from '../catalog/address.ts';
import type { CatalogEntry } from '../catalog/catalog.ts';
import { childPath, compareCodePoints, isWithin, relativePath } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { NEVER_ENTERED, walk } from '../catalog/walk.ts';
import { locate, MAX_FILE_BYTES } from '../conversation/tools/read.ts';
import type { FreshFiles } from '../conversation/tools/tool.ts';
import { SKILL_FILE_NAME } from '../syntax/skill.ts';
import { savedText } from '../syntax/text-file.ts';

const MIME_TYPES: Readonly<Record<string, string>> = {
  '.css': 'text/css',
  '.csv': 'text/csv',
  '.gif': 'image/gif',
  '.html': 'text/html',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.md': 'text/markdown',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.webp': 'image/webp',
  '.xml': 'application/xml',
  '.yaml': 'application/yaml',
  '.yml': 'application/yaml',
};

export interface SkillFile {
  readonly uri: string;
  /** From the skill's folder, with `/`. */
  readonly name: string;
  readonly realPath: string;
}

export function enabledSkills({ catalog }: Snapshot): CatalogEntry[] {
  return catalog.entries.filter(({ isEnabled }) => isEnabled);
}

/** The Skills extension wants it to end in the skill's name. That is its alias, unless two skills share one. */
function folderUriOf(snapshot: Snapshot, entry: CatalogEntry): string {
  const alias = aliasOf(entry);
  return resolveAddress(snapshot, alias).ok
    ? alias
    : `${ADDRESS_SCHEME}${digestOf(entry.skill)}/${entry.skill.rawName}`;
}

/** SKILL.md first. The walk stops soon after it has found more than the Skills extension allows. */
export function filesOf(snapshot: Snapshot, entry: CatalogEntry): SkillFile[] {
  const { files } = snapshot;
  const { skill } = entry;
  const found: Omit<SkillFile, 'uri'>[] = [];
  const steps = walk(files, skill.folder, undefined, {
    visit(folder, name, kind) {
      const file = childPath(folder, name);
      const realPath = kind === 'link' ? files.realPath(file) : file;
      const isOwn =
        realPath !== undefined && isWithin(skill.folder, realPath) && files.kindOf(realPath) === 'file';
      // No address can spell a backslash.
      const relative = relativePath(skill.folder, file);
      if (isOwn && file !== skill.path && !relative.includes('\\')) found.push({ name: relative, realPath });
    },
  });
  while (found.length < SKILL_LIMITS.files && !steps.next().done);
  found.sort((a, b) => compareCodePoints(a.name, b.name));
  const base = folderUriOf(snapshot, entry);
  return [{ name: SKILL_FILE_NAME, realPath: skill.realPath }, ...found].map((file) => ({
    ...file,
    uri: [base, ...file.name.split('/').map(encodePart)].join('/'),
  }));
}

export function resourcesOf(snapshot: Snapshot, entry: CatalogEntry): Resource[] {
  const { name: skillName, skill } = entry;
  return filesOf(snapshot, entry)
    .slice(0, SKILL_LIMITS.files)
    .map(({ uri, name }) =>
      name === SKILL_FILE_NAME
        ? {
            uri,
            name: skill.rawName,
            title: skillName,
            description: skill.metadata.description,
            mimeType: mimeTypeOf(name),
          }
        : { uri, name: `${skillName}/${name}`, mimeType: mimeTypeOf(name) },
    );
}

/** Takes our own addresses too. A host that resolves a relative link may escape it in any way. */
export function locateUri(snapshot: Snapshot, disk: FreshFiles, uri: string): Addressed | undefined {
  const [, head, rest = ''] =
    /^(skill:\/\/[^/]+)(.*)$/s.exec(uri.replace(/^skill:\/\/([0-9a-f]{64})\/([^/]+)/, 'skill://$2@$1')) ?? [];
  const found = head && locate(snapshot, disk, head + rest.split('/').map(respelled).join('/'));
  return found && found.ok ? found : undefined;
}

/** The exact bytes of a file, as text where they are UTF-8. */
export function contentOf(disk: FreshFiles, realPath: string): SkillReadResult | undefined {
  const file = disk.read(realPath, MAX_FILE_BYTES)?.file;
  const mimeType = mimeTypeOf(realPath);
  if (file?.fault?.kind === 'encoding') {
    return { bytes: file.fault.bytes, mimeType: mimeType ?? 'application/octet-stream' };
  }
  return file && !file.fault ? { text: savedText(file), mimeType: mimeType ?? 'text/plain' } : undefined;
}

/** What a folder holds, as far as `filesOf` would list it. Undefined where the URI names no folder. */
export function childrenOf(snapshot: Snapshot, disk: FreshFiles, uri: string): Resource[] | undefined {
  const folder = uri.endsWith(`/${SKILL_FILE_NAME}`) ? undefined : locateUri(snapshot, disk, `${uri}/`);
  const listing = folder && disk.list(folder.path);
  if (!listing) return undefined;
  const files = new Set(
    filesOf(snapshot, folder.entry).map(({ name }) => path.join(folder.entry.skill.folder, name)),
  );
  return [...listing]
    .sort(([a], [b]) => compareCodePoints(a, b))
    .filter(([name, kind]) =>
      kind === 'folder' ? !NEVER_ENTERED.has(name) : files.has(childPath(folder.path, name)),
    )
    .map(([name, kind]) => ({
      uri: `${uri}/${encodePart(name)}`,
      name,
      mimeType: kind === 'folder' ? DIRECTORY_MIME_TYPE : mimeTypeOf(name),
    }));
}

function mimeTypeOf(file: string): string | undefined {
  return MIME_TYPES[path.extname(file).toLowerCase()];
}

function respelled(part: string): string {
  try {
    return encodePart(decodeURIComponent(part));
  } catch {
    return part;
  }
}
