import type { HostId } from '../../shared/hosts.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Markdown } from '../syntax/markdown.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Span, TextEdit } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';

export type Severity = 'error' | 'warning';

export type FileChange =
  | { readonly kind: 'edit'; readonly file: TextFile; readonly edits: readonly TextEdit[] }
  | { readonly kind: 'create'; readonly path: string; readonly text: string }
  | { readonly kind: 'rename'; readonly from: string; readonly to: string };

/** `--fix` may apply it, as the skill's name, its rights and what a model gets all stay the same. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  readonly removesByteOrderMark?: true;
}

/** A change that needs the author's judgement. Only an editor shows it. */
export interface Offer {
  readonly title: string;
  readonly changes: readonly FileChange[];
}

export interface RelatedPlace {
  readonly file: TextFile;
  readonly span: Span;
  readonly message: string;
}

export interface Finding {
  readonly span: Span;
  /** What will happen, and in which hosts. Plain text, with names in backticks. */
  readonly message: string;
  /** The way out. */
  readonly help?: string;
  /** Replaces the rule's default level, but not a level from the settings. */
  readonly severity?: Severity;
  readonly hosts?: readonly HostId[];
  readonly related?: readonly RelatedPlace[];
  readonly fix?: Fix;
  readonly offers?: readonly Offer[];
}

/** The body of a skill, or a Markdown file that it bundles. */
export interface Page {
  readonly file: TextFile;
  readonly start: number;
  /** The skill itself, or the one that bundles the file. */
  readonly skill: Skill;
  /** Parses on first call. */
  markdown(): Markdown;
}

/** Files by their path in a workspace. */
export type Example = Readonly<Record<string, string>>;

export type Check<Subject> = (subject: Subject, snapshot: Snapshot) => Iterable<Finding>;

export interface Rule {
  readonly id: string;
  readonly level: Severity | 'off';
  /** One line. */
  readonly summary: string;
  /** Markdown: what goes wrong, and what to do. */
  readonly explanation: string;
  /** The rule reports on `bad`, and no rule reports on `good`. */
  readonly bad: Example;
  readonly good: Example;
  /** Whether it judges by which other skills exist, and so must wait for the index. */
  readonly needsIndex?: true;
  /** Called also for a skill that does not load, whose `text` is empty where the file has a fault. */
  readonly skill?: Check<Skill>;
  readonly page?: Check<Page>;
  /** As `page`, but only for a SKILL.md. */
  readonly body?: Check<Page>;
  readonly composer?: Check<TextFile>;
  readonly manifest?: Check<TextFile>;
  readonly hooks?: Check<TextFile>;
  readonly sidecar?: Check<TextFile>;
}

/** An offer to replace one span. */
export function offerToReplace(title: string, file: TextFile, span: Span, text: string): Offer {
  return { title, changes: [{ kind: 'edit', file, edits: [{ span, text }] }] };
}

/** A well-formed skill for an example. `fields` are more header lines. */
export function exampleSkill(name: string, body: string, ...fields: string[]): string {
  const header = [`name: ${name}`, `description: Use when the user asks for help with ${name}.`, ...fields];
  return `---\n${header.join('\n')}\n---\n\n${body}\n`;
}
