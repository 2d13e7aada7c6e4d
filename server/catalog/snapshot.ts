import path from 'node:path';
import type { Settings } from '../../shared/settings.ts';
import { SKILL_FILE_NAME, type Skill } from '../syntax/skill.ts';
import type { Bindings } from './bindings.ts';
import { buildCatalog, type Catalog } from './catalog.ts';
import { documentAt, skillAt, type Document } from './documents.ts';
import { enablementKey } from './enablement.ts';
import type { Environment } from './environment.ts';
import { roleOf } from './file-roles.ts';
import type { Files } from './files.ts';
import { foldersUpFrom, isWithin, parentOf } from './paths.ts';
import { pluginIn, type Plugin } from './plugin.ts';
import type { RepositoryScan } from './repository-scan.ts';
import type { Root, RootScan } from './roots.ts';
import { skillsBy } from './skill-facts.ts';

export interface SnapshotInputs {
  /** The workspace's real path. */
  readonly project: string;
  readonly files: Files;
  readonly environment: Environment;
  readonly settings: Settings;
  readonly disabled: ReadonlySet<string>;
  /** False while the first index is being built: the scans are then empty, and nothing may be called missing. */
  readonly isIndexed: boolean;
  readonly bindingsOf: (composer: string) => Bindings | undefined;
  /** Each is called on first need: `list` never walks the repository. */
  readonly plugins: () => readonly Plugin[];
  readonly roots: () => readonly Root[];
  readonly rootScan: () => RootScan;
  readonly repositoryScan: () => RepositoryScan;
}

/** Snapshots with the same `start` differ at most in the texts of the files that were `edited` since. */
export interface History {
  readonly start: object;
  readonly edited: readonly string[];
}

const positionsOf = (skills: readonly Skill[]): Map<string, number> =>
  new Map(skills.map((skill, position) => [skill.path, position]));
const skillsByRawName = skillsBy((skill) => skill.rawName);

/** One state of a workspace. All analysis is a function of it, and each part is worked out on first use. */
export class Snapshot {
  readonly project: string;
  readonly files: Files;
  readonly environment: Environment;
  readonly settings: Settings;
  readonly isIndexed: boolean;
  readonly bindingsOf: (composer: string) => Bindings | undefined;
  /** Those that are enabled. */
  readonly plugins: () => readonly Plugin[];
  readonly roots: () => readonly Root[];
  readonly rootScan: () => RootScan;
  readonly repositoryScan: () => RepositoryScan;
  readonly history: History;
  readonly #inputs: SnapshotInputs;
  readonly #disabled: ReadonlySet<string>;
  readonly #plugins = new Map<string, Plugin | undefined>();
  #catalog: Catalog | undefined;
  #skills: readonly Skill[] | undefined;
  /** Of each path among `skills`. */
  #positions: ReadonlyMap<string, number> | undefined;
  #allSkills: readonly Skill[] | undefined;

  constructor(inputs: SnapshotInputs, history: History = { start: {}, edited: [] }) {
    this.history = history;
    this.project = inputs.project;
    this.files = inputs.files;
    this.environment = inputs.environment;
    this.settings = inputs.settings;
    this.isIndexed = inputs.isIndexed;
    this.bindingsOf = inputs.bindingsOf;
    this.plugins = inputs.plugins;
    this.roots = inputs.roots;
    this.rootScan = inputs.rootScan;
    this.repositoryScan = inputs.repositoryScan;
    this.#inputs = inputs;
    this.#disabled = inputs.disabled;
  }

  /** The same files in the same places, with other texts or other settings. */
  with(changes: Partial<Pick<SnapshotInputs, 'files' | 'settings'>>): Snapshot {
    return new Snapshot({ ...this.#inputs, ...changes });
  }

  /** The next state, where only the texts of these files have changed. It keeps the lists that it can mend. */
  afterEditing(filePaths: readonly string[]): Snapshot {
    const { start, edited } = this.history;
    const next = new Snapshot(this.#inputs, { start, edited: [...new Set([...edited, ...filePaths])] });
    next.#skills = this.#skills;
    next.#positions = this.#positions;
    next.#catalog = this.#catalog;
    for (const filePath of filePaths) {
      if (roleOf(path.dirname(filePath), path.basename(filePath)) !== 'skill') continue;
      // Whether a file whose name is in another case is a skill depends on its text.
      const skill = filePath.endsWith(SKILL_FILE_NAME) ? this.skillAt(filePath) : undefined;
      if (!skill) return new Snapshot(this.#inputs);
      const position = next.#skills
        ? ((next.#positions ??= positionsOf(next.#skills)).get(filePath) ?? -1)
        : -1;
      if (position >= 0) next.#skills = next.#skills?.with(position, skill);
      if (next.#catalog && this.rootOf(filePath)) next.#catalog = next.#catalog.withEdited(skill);
    }
    if (next.#skills === this.#skills && next.#catalog === this.#catalog) next.#allSkills = this.#allSkills;
    return next;
  }

  get catalog(): Catalog {
    return (this.#catalog ??= buildCatalog(
      this.rootScan().roots,
      (skillPath) => this.skillAt(skillPath),
      (skill, root) =>
        this.#disabled.size === 0 || !this.#disabled.has(enablementKey(this.project, skill, root)),
    ));
  }

  /** Every skill file of the repository, in a root or not, loadable or not. A link to one of them is left out. */
  get skills(): readonly Skill[] {
    if (this.#skills) return this.#skills;
    const paths = this.repositoryScan().paths.skill;
    let known: ReadonlySet<string> | undefined;
    const skills: Skill[] = [];
    for (const skillPath of paths) {
      // Only a file whose name is in another case may be something else.
      const isSkill = skillPath.endsWith(SKILL_FILE_NAME) || this.documentAt(skillPath)?.kind === 'skill';
      const skill = isSkill ? this.skillAt(skillPath) : undefined;
      if (!skill) continue;
      if (skill.realPath === skill.path || !(known ??= new Set(paths)).has(skill.realPath))
        skills.push(skill);
    }
    return (this.#skills = skills);
  }

  /** Those of `skills`, then those of the catalog. A skill may be among both. */
  get allSkills(): readonly Skill[] {
    return (this.#allSkills ??= this.skills.concat(this.catalog.entries.map((entry) => entry.skill)));
  }

  /** Those of `skills` that have this raw name. */
  skillsNamed(rawName: string): readonly Skill[] {
    return skillsByRawName(this.skills, rawName);
  }

  skillAt(skillPath: string): Skill | undefined {
    return skillAt(this.files, skillPath);
  }

  documentAt(filePath: string): Document | undefined {
    return documentAt(this.files, filePath, this.#topOf(filePath));
  }

  /** The root that a path lies in. Only skills in a root join the catalog. */
  rootOf(filePath: string): Root | undefined {
    return this.roots().find((root) => isWithin(root.folder, filePath));
  }

  /** The nearest plugin around a file or folder, enabled or not. */
  pluginOf(target: string): Plugin | undefined {
    for (const folder of foldersUpFrom(parentOf(target), this.#topOf(target))) {
      if (!this.#plugins.has(folder)) this.#plugins.set(folder, pluginIn(this.files, folder));
      const plugin = this.#plugins.get(folder);
      if (plugin) return plugin;
    }
    return undefined;
  }

  /** The visible name of a skill in the catalog, and the raw name of any other. */
  nameOf(skill: Skill): string {
    return (this.rootOf(skill.path) && this.catalog.bySource(skill.source)?.name) ?? skill.rawName;
  }

  isEnabled(skill: Skill): boolean {
    return this.#disabled.size === 0 || (this.catalog.bySource(skill.source)?.isEnabled ?? true);
  }

  /** The highest folder that a search upwards from this path looks in. */
  #topOf(target: string): string {
    if (isWithin(this.project, target)) return this.project;
    const root = this.rootOf(target);
    return root?.plugin?.folder ?? root?.folder ?? path.dirname(target);
  }
}
