import { addressOf } from '../../catalog/address.ts';
import { compareCodePoints, relativePath } from '../../catalog/paths.ts';
import type { Origin, PassedOver } from '../../catalog/roots.ts';
import type { CommandContext } from './context.ts';

export interface ListedSkill {
  readonly name: string;
  readonly rawName: string;
  readonly description: string;
  readonly origin: Origin;
  readonly path: string;
  readonly address: string;
  readonly enabled: boolean;
  readonly userInvocable: boolean;
  readonly modelInvocable: boolean;
  readonly context: 'inline' | 'fork';
}

export interface SkillList {
  readonly skills: readonly ListedSkill[];
  readonly passedOver: readonly {
    readonly path: string;
    readonly reason: PassedOver['reason'] | 'does-not-load';
  }[];
}

export const PASSED_OVER_BECAUSE: Record<SkillList['passedOver'][number]['reason'], string> = {
  'linked-folder': 'links to folders are not followed; add its target to `roots` in the settings',
  'link-leaves-root': 'it links to a file outside its root',
  'root-leaves-project': 'a project root must lie inside the project',
  'unreadable-folder': 'it cannot be read',
  'does-not-load': 'it does not load; `skillwright check` says why',
};

export function list({ workspace, currentFolder }: CommandContext): SkillList {
  const snapshot = workspace.snapshot();
  const { entries, unloadable } = snapshot.catalog;
  const skills = entries.map(({ skill, name, root, isEnabled }) => ({
    name,
    rawName: skill.rawName,
    description: skill.metadata.description,
    origin: root.origin,
    path: relativePath(currentFolder, skill.path),
    address: addressOf(skill, name),
    enabled: isEnabled,
    userInvocable: skill.metadata.userInvocable,
    modelInvocable: skill.metadata.modelInvocable,
    context: skill.metadata.context,
  }));
  // The skills behind such a link are listed where they lie.
  const leadsIntoRoot = ({ path, reason }: PassedOver): boolean =>
    reason === 'linked-folder' && snapshot.rootOf(snapshot.files.realPath(path) ?? '') !== undefined;
  const passedOver = [
    ...snapshot.rootScan().passedOver.filter((each) => !leadsIntoRoot(each)),
    ...unloadable.map(({ path }) => ({ path, reason: 'does-not-load' as const })),
  ];
  return {
    skills: skills.sort((a, b) => compareCodePoints(a.name, b.name)),
    passedOver: passedOver.map(({ path, reason }) => ({ path: relativePath(currentFolder, path), reason })),
  };
}
