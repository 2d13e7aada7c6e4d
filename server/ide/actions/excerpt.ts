import path from 'node:path';
import type { FileReference } from '../../catalog/file-references.ts';
import { relativePath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { anchorsOf } from '../../syntax/anchors.ts';
import type { Heading, Link } from '../../syntax/markdown.ts';
import type { Skill } from '../../syntax/skill.ts';
import { applyEdits, lineAround, spanHolding, textOf, type Span, type TextEdit } from '../../syntax/span.ts';
import { fileReferencesIn } from '../references/pages.ts';
import { escapeDestination, redirect } from '../rename/paths.ts';

/** A part of a skill's body that can be taken out whole. */
export interface Excerpt {
  readonly skill: Skill;
  readonly span: Span;
  /** The heading that it starts with. */
  readonly heading?: Heading;
  readonly isWholeLines: boolean;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Undefined for a selection of one word, or one that would cut a construct in two. */
export function excerptOf(skill: Skill, selection: Span): Excerpt | undefined {
  const { text, header } = skill;
  const selected = textOf(text, selection);
  const span = {
    start: selection.end - selected.trimStart().length,
    end: selection.start + selected.trimEnd().length,
  };
  if (skill.loadFault || span.start < header.bodyStart || !/\s/.test(selected.trim())) return undefined;

  const { code, links, comments, headings } = skill.markdown;
  const markers = skill.body.nodes.flatMap((node) => (node.kind === 'text' ? [] : node.span));
  const isCut = (each: Span): boolean =>
    each.start < span.end &&
    span.start < each.end &&
    !holds(span, { start: each.start, end: each.start + textOf(text, each).trimEnd().length });
  const runsOn =
    /[\p{L}\d_\\]/u.test(text[span.start - 1] ?? '') || /[\p{L}\d_:-]/u.test(text[span.end] ?? '');
  if (runsOn || [...code, ...links, ...comments, ...headings, ...markers].some(isCut)) return undefined;
  if (splitsDefinition(text, links, span)) return undefined;

  const around =
    text.slice(lineAround(text, span.start).start, span.start) +
    text.slice(span.end, lineAround(text, span.end).end);
  return {
    skill,
    span,
    heading: headings.find(({ start }) => start === span.start),
    isWholeLines: around.trim() === '',
  };
}

/**
 * The excerpt as it must read in the file at `target`, and the edits to the links that stay behind.
 * Paths outside links are relative to the skill, so they change only where `leavesSkill`.
 */
export function relocate(
  snapshot: Snapshot,
  { skill, span, heading }: Excerpt,
  target: string,
  leavesSkill: boolean,
): { text: string; edits: TextEdit[] } {
  const { text, file } = skill;
  const folder = path.dirname(target);
  const injected = skill.injections.map((injection) => injection.span);
  const editsOf = (reference: FileReference): TextEdit[] => {
    const { resolution, anchor, isLink, base } = reference;
    const isInside = holds(span, reference.span);
    if (reference.path === '') {
      const named = anchor && anchorsOf(skill.markdown).get(anchor.name.toLowerCase());
      if (!named || named === heading || holds(span, named) === isInside) return [];
      const other = isInside ? relativePath(folder, skill.path) : relativePath(skill.folder, target);
      return [{ span: reference.span, text: escapeDestination(other) }];
    }
    const moves =
      isInside && !base && (isLink || (leavesSkill && !spanHolding(injected, reference.span.start)));
    return moves && resolution.kind !== 'unknown' && resolution.from === skill.folder
      ? redirect(text, reference, folder, resolution.target)
      : [];
  };
  const edits = fileReferencesIn(snapshot, { kind: 'skill', skill, file }).flatMap(editsOf);
  const inner = edits.filter((edit) => holds(span, edit.span));
  const moved = applyEdits(text.slice(0, span.end), inner).slice(span.start);
  const indent = /^[ \t]*$/.exec(text.slice(lineAround(text, span.start).start, span.start))?.[0] ?? '';
  return {
    text: moved.replaceAll('\r\n', '\n').replaceAll(`\n${indent}`, '\n'),
    edits: edits.filter((edit) => !holds(span, edit.span)),
  };
}

/** Whether a `[label]: url` lies on one side of the span's border, and a use of the label on the other. */
function splitsDefinition(text: string, links: readonly Link[], span: Span): boolean {
  const labelsIn = (part: string): string[] => part.toLowerCase().match(/\[[^[\]]*\]/g) ?? [];
  const inside = new Set(labelsIn(textOf(text, span)));
  const outside = new Set(labelsIn(text.slice(0, span.start) + text.slice(span.end)));
  return links
    .filter(({ kind }) => kind === 'definition')
    .some((link) => (holds(span, link) ? outside : inside).has(labelsIn(textOf(text, link))[0] ?? ''));
}
