import path from 'node:path';
import { markdownOf, type Document } from '../../catalog/documents.ts';
import {
  fileReferencesOf,
  leadsToFile,
  resolveFrom,
  type FileReference,
} from '../../catalog/file-references.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { pageOf } from '../../lint/lint.ts';
import { fieldOf } from '../../syntax/header.ts';
import { readMarkdown } from '../../syntax/markdown.ts';
import { lazy, memoize } from '../../syntax/memo.ts';
import { confirmPath, writtenPaths } from '../../syntax/path-mentions.ts';
import type { Prose } from '../../syntax/prose.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { TextFile } from '../../syntax/text-file.ts';

/** Text that may name skills and files, with the skill that it belongs to. */
export type AnyPage = Prose & { readonly skill?: Skill };

/** A document, or a Markdown file of which only the links concern us, such as a README. */
export type Source = Document | { readonly kind: 'foreign'; readonly file: TextFile };

export function sourceAt(snapshot: Snapshot, filePath: string): Source | undefined {
  const document = snapshot.documentAt(filePath);
  const file = document || !/\.md$/i.test(filePath) ? undefined : snapshot.files.read(filePath);
  return document ?? (file && { kind: 'foreign', file });
}

/** The body of a skill, or the whole of another Markdown file. A composer has drafts instead. */
export function bodyOf(source: Source): AnyPage | undefined {
  if (source.kind === 'guide' || source.kind === 'foreign') return wholeOf(source.file);
  return pageOf(source);
}

/** Where a source names skills in prose. Each has the offsets of the source's file. */
export function proseOf(source: Source): AnyPage[] {
  if (source.kind === 'foreign') return [];
  // Its `default_prompt` invokes the skill by name.
  if (source.kind === 'sidecar') return [{ ...wholeOf(source.file), skill: source.skill }];
  const description = source.kind === 'skill' ? descriptionOf(source.skill) : undefined;
  return [description, bodyOf(source)].filter((page) => page !== undefined);
}

/** Every link, and every other path that leads to a file. */
export function fileReferencesIn(snapshot: Snapshot, source: Source): FileReference[] {
  const page = bodyOf(source);
  if (!page) return [];
  if (page.skill) return fileReferencesOf(snapshot, { ...page, skill: page.skill });
  return writtenPaths(page).flatMap((written) => {
    if (written.base || written.path === '') return [];
    const resolution = resolveFrom(snapshot, path.dirname(page.file.path), written.path);
    const mention = leadsToFile(resolution) && confirmPath(page, written);
    return mention ? { ...mention, resolution } : [];
  });
}

function wholeOf(file: TextFile): Prose {
  return { file, start: 0, markdown: () => markdownOf(file) };
}

const descriptionOf = memoize((skill: Skill): AnyPage | undefined => {
  const span = fieldOf(skill.header, 'description')?.value.span;
  if (!span) return undefined;
  const file = { ...skill.file, text: skill.text.slice(0, span.end) };
  return { file, start: span.start, skill, markdown: lazy(() => readMarkdown(file.text, span.start)) };
});
