import path from 'node:path';
import { skillAt } from '../catalog/documents.ts';
import { isWithin } from '../catalog/paths.ts';
import { opencode, SCRIPT_FENCE } from '../lint/hosts/opencode.ts';
import { lenientText } from '../lint/hosts/parsers.ts';
import { hashOf, type TrustSubject } from '../prepare/trust.ts';
import { Skill, SKILL_FILE_NAME } from '../syntax/skill.ts';
import type { Disk } from './ports.ts';
import type { Workspace } from './workspace.ts';

/** An agent has no limit on size, so ours on a skill file does not apply. */
const MOST_BYTES = 64 * 1024 * 1024;

/** The project's skill files whose header is code, which some agents run as soon as they start. */
export function scriptHeaders(workspace: Workspace): TrustSubject[] {
  const { project, ports } = workspace;
  const { disk } = ports;
  const snapshot = workspace.savedSnapshot();
  const isScript = (skill: Skill | undefined): skill is Skill =>
    skill?.header.state === 'absent' && SCRIPT_FENCE.test(lenientText(skill));
  const mayBeScript = (file: string): boolean => {
    const skill = skillAt(snapshot.files, file);
    return !skill || skill.file.fault !== undefined || isScript(skill);
  };
  // The agent's own walk follows links and ignores .gitignore, as the index does not.
  const seen = new Set<string>();
  const roots = opencode.roots.filter((root) => !root.startsWith('~'));
  const files = [
    ...roots.flatMap((root) => skillFilesBelow(disk, path.join(project, root), seen)),
    ...snapshot.skills.map((skill) => skill.realPath).filter((file) => isWithin(project, file)),
  ];
  return [...new Set(files)].filter(mayBeScript).flatMap((real) => {
    const file = disk.read(real, MOST_BYTES)?.file;
    const skill = file && new Skill(file);
    if (!isScript(skill)) return [];
    const injections = [{ language: 'javascript' as const, command: lenientText(skill) }];
    return { path: real, hash: hashOf(skill.file), injections, hooks: [], grants: [], namedFiles: [] };
  });
}

function skillFilesBelow(disk: Disk, folder: string, seen: Set<string>): string[] {
  const real = disk.realPath(folder);
  if (real === undefined || seen.has(real)) return [];
  seen.add(real);
  return [...(disk.list(real) ?? [])].flatMap(([name, kind]) => {
    const child = path.join(real, name);
    if (name === SKILL_FILE_NAME && kind !== 'folder')
      return (kind === 'link' ? disk.realPath(child) : child) ?? [];
    return kind === 'folder' || kind === 'link' ? skillFilesBelow(disk, child, seen) : [];
  });
}
