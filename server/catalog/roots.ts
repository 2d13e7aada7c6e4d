import path from 'node:path';
import type { Settings } from '../../shared/settings.ts';
import { SKILL_FILE_NAME } from '../syntax/skill.ts';
import type { Environment } from './environment.ts';
import { targetKindOf, type Files } from './files.ts';
import { childPath, isWithin } from './paths.ts';
import type { Plugin } from './plugin.ts';
import { walk, type Steps } from './walk.ts';

export type Scope = 'local' | 'global';
export type Origin = `${Scope}-${string}` | 'configured' | 'managed' | 'bundled' | 'plugin';

/** A folder whose skills join the catalog. */
export interface Root {
  /** Its real path. */
  readonly folder: string;
  readonly origin: Origin;
  /** Given for the standard project and home roots. */
  readonly place?: { readonly scope: Scope; readonly family: string };
  /** Given for a plugin's folder of skills. */
  readonly plugin?: Plugin;
  /** Whether it belongs to another agent, where people keep copies of the same skills. */
  readonly holdsCopies: boolean;
  /** Whether it came with the repository. What it would run then needs the user's trust. */
  readonly isInProject: boolean;
}

export interface ScannedRoot extends Root {
  /** In discovery order. */
  readonly skillPaths: readonly string[];
}

export interface PassedOver {
  readonly path: string;
  readonly reason: 'linked-folder' | 'link-leaves-root' | 'root-leaves-project' | 'unreadable-folder';
}

export interface RootScan {
  readonly roots: readonly ScannedRoot[];
  readonly passedOver: readonly PassedOver[];
}

export interface RootSettings {
  readonly projectRoots: readonly string[];
  readonly userRoots: readonly string[];
  readonly settings: Settings;
}

interface Family {
  readonly family: string;
  readonly project: string;
  /** Below the home folder; `$config` stands for `$XDG_CONFIG_HOME`. */
  readonly home: readonly string[];
}

const OWN_FAMILIES: readonly Family[] = [
  { family: 'mevedel', project: '.mevedel/skills', home: ['.mevedel/skills'] },
  { family: 'agents', project: '.agents/skills', home: ['.agents/skills'] },
];

const AGENT_FAMILIES: readonly Family[] = [
  { family: 'claude', project: '.claude/skills', home: ['.claude/skills'] },
  { family: 'codex', project: '.codex/skills', home: ['.codex/skills'] },
  { family: 'gemini', project: '.gemini/skills', home: ['.gemini/skills'] },
  { family: 'github', project: '.github/skills', home: ['.copilot/skills'] },
  { family: 'opencode', project: '.opencode/skills', home: ['$config/opencode/skills', '.opencode/skills'] },
  { family: 'cursor', project: '.cursor/skills', home: ['.cursor/skills'] },
  { family: 'pi', project: '.pi/skills', home: ['.pi/agent/skills'] },
];

export const FAMILIES: readonly Family[] = [...OWN_FAMILIES, ...AGENT_FAMILIES];

type Candidate = Omit<Root, 'isInProject'> & { readonly isNamedByProject?: boolean };

/** A path from the settings: `~/` is the home folder, and a relative one starts at `base`. A file written on Windows has `\`. */
export function resolveSetting(base: string, home: string, given: string): string {
  const written = given.replaceAll('\\', '/');
  return /^~(?:\/|$)/.test(written) ? path.join(home, written.slice(1)) : path.resolve(base, written);
}

/** The roots that exist, in the order of precedence. */
export function findRoots(
  files: Files,
  project: string,
  environment: Environment,
  settings: RootSettings,
  ofPlugins: readonly Root[],
): { roots: Root[]; passedOver: PassedOver[] } {
  const roots: Root[] = [];
  const passedOver: PassedOver[] = [];
  const all: Candidate[] = [...candidates(project, environment, settings), ...ofPlugins];
  for (const { isNamedByProject, ...candidate } of all) {
    const folder = targetKindOf(files, candidate.folder) === 'folder' && files.realPath(candidate.folder);
    if (!folder || roots.some((root) => root.folder === folder)) continue;
    const isInside = isWithin(project, folder);
    if (isNamedByProject && !isInside)
      passedOver.push({ path: candidate.folder, reason: 'root-leaves-project' });
    else roots.push({ ...candidate, folder, isInProject: isInside && candidate.origin !== 'bundled' });
  }
  return { roots, passedOver };
}

export function* scanRoots(files: Files, found: ReturnType<typeof findRoots>): Steps<RootScan> {
  const roots: ScannedRoot[] = [];
  const passedOver = [...found.passedOver];
  for (const root of found.roots) {
    const skillPaths: string[] = [];
    yield* walk(files, root.folder, undefined, {
      onUnreadable: (folder) => passedOver.push({ path: folder, reason: 'unreadable-folder' }),
      visit(folder, name, kind) {
        if (kind !== 'link' && name !== SKILL_FILE_NAME) return;
        const file = childPath(folder, name);
        const target = kind === 'link' ? (files.realPath(file) ?? file) : file;
        if (name !== SKILL_FILE_NAME) {
          if (files.kindOf(target) === 'folder') passedOver.push({ path: file, reason: 'linked-folder' });
        } else if (isWithin(root.folder, target)) skillPaths.push(file);
        else passedOver.push({ path: file, reason: 'link-leaves-root' });
      },
    });
    roots.push({ ...root, skillPaths });
  }
  return { roots, passedOver };
}

function candidates(project: string, environment: Environment, given: RootSettings): Candidate[] {
  const { home, configHome, bundledSkills } = environment;
  const standard = (families: readonly Family[], holdsCopies: boolean): Candidate[] => {
    const placed = (scope: Scope, family: string, folder: string): Candidate => ({
      folder,
      origin: `${scope}-${family}`,
      place: { scope, family },
      holdsCopies,
      isNamedByProject: scope === 'local',
    });
    const atHome = (folder: string): string =>
      path.resolve(
        home,
        folder.replace('$config', () => configHome),
      );
    return [
      ...families.map((each) => placed('local', each.family, path.join(project, each.project))),
      ...families.flatMap((each) => each.home.map((folder) => placed('global', each.family, atHome(folder)))),
    ];
  };
  const extra = (origin: Origin, folders: readonly string[], isNamedByProject = false): Candidate[] =>
    folders.map((folder) => ({
      folder: resolveSetting(project, home, folder),
      origin,
      holdsCopies: false,
      isNamedByProject,
    }));
  return [
    ...standard(OWN_FAMILIES, false),
    ...standard(AGENT_FAMILIES, true),
    ...extra('configured', given.projectRoots, true),
    ...extra('configured', given.userRoots),
    ...extra('managed', given.settings.managedRoots ?? []),
    ...extra('bundled', bundledSkills ? [bundledSkills] : []),
  ];
}
