import type { HostId } from '../../../shared/hosts.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { YamlNode } from '../../syntax/yaml.ts';

/** Why an agent drops a skill. */
export interface Objection {
  readonly cause:
    | 'file'
    | 'fence'
    | 'yaml'
    | 'duplicate-key'
    | 'missing'
    | 'type'
    | 'value'
    | 'place'
    | 'clash';
  /** The header key at fault. */
  readonly key?: string;
  /** A clause that follows "because". */
  readonly reason: string;
  /** Set where the agent may load the skill after all. */
  readonly isUncertain?: true;
}

/** A header as one agent has parsed it. The spans of `root` are offsets into `text`. */
export interface Fields {
  readonly text: string;
  readonly root: YamlNode;
}

/** What an agent knows a skill as. */
export interface Identity {
  readonly name: string;
  readonly description?: string;
  /** Why the model is never told of the skill. */
  readonly hiddenBecause?: string;
}

/** How an agent searches one of its roots. */
export interface Search {
  /** 1 is `ROOT/NAME/SKILL.md`. */
  readonly maxDepth: number;
  /** `top-file` is `ROOT/SKILL.md`. */
  readonly skips: readonly (
    | 'top-file'
    | 'hidden'
    | 'node_modules'
    | 'inner-skills'
    | 'linked-files'
    | 'ignored'
  )[];
  /** Whether it reads a file of another name than SKILL.md, given the root and the path below it. */
  readonly alsoReads?: (root: string, parts: readonly string[]) => boolean;
}

/** How much of a skill reaches the list from which the model picks. */
export type Listed = 'whole' | 'shortened' | 'name-only' | 'left-out';

export interface ListEntry {
  readonly name: string;
  readonly description: string;
  readonly path: string;
}

export interface Budget {
  /** A sentence. */
  readonly summary: string;
  /** Whether it sends no description, however few skills there are. */
  readonly listsNamesOnly?: true;
  /** What becomes of each entry. They come sorted by name. */
  fit(entries: readonly ListEntry[]): Listed[];
}

/** How one agent finds and reads skills. No model evaluates anything in a header. */
export interface Host {
  readonly id: HostId;
  /** The release that the model describes. */
  readonly version: string;
  readonly evidence: 'observed' | 'documented';
  /** The folders that it searches, the winner of a name clash first. `~/` is the home folder. */
  readonly roots: readonly string[];
  /** Those of `roots` that are named after it. */
  readonly ownRoots: RegExp;
  readonly search: Search;
  /** Which of several skills with one name it keeps. `first-root` makes no promise within a root. */
  readonly keeps: 'all' | 'first' | 'first-root' | 'any';
  readonly budget?: Budget;
  /** Its own commands that share the `/name` of skills. */
  readonly builtins?: readonly string[];
  /** Decodes the file, finds the header and parses it. */
  open(skill: Skill): Fields | Objection;
  /** Every field for which it drops the skill. */
  objections(fields: Fields, folder: string): Iterable<Objection>;
  /** `folder` is the name of the folder in which the agent finds the file. */
  identify(fields: Fields, found: { folder: string; skill: Skill; snapshot: Snapshot }): Identity;
}
