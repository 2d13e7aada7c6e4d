import path from 'node:path';
import { type FileReference } from '../../catalog/file-references.ts';
import { groupBy } from '../../catalog/group.ts';
import { isWithin, relativePath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { spanAt, textOf, type Span, type TextEdit } from '../../syntax/span.ts';
import { fileReferencesIn, sourceAt, type Source } from '../references/pages.ts';
import { searchedPaths, sourcesWith } from '../references/word-index.ts';
import { afterMoves, type Move, type Replacement } from './changes.ts';
import { followPlainPaths } from './plain-text.ts';

/** Files of the project that list paths relative to it. */
const PATH_LISTS = [
  '.skillwright/config.json',
  '.skillwright/disabled.json',
  '.skillwright/baseline.json',
  '.claude-plugin/marketplace.json',
];

/** The edits after which every path that led to a file before the moves still leads to it. */
export function followMoves(snapshot: Snapshot, moves: readonly Move[]): Replacement[] {
  const moving = searchedPaths(snapshot, 'all').filter((each) =>
    moves.some(({ from }) => isWithin(from, each)),
  );
  const sources = [
    ...sourcesWith(
      snapshot,
      moves.map(({ from }) => path.basename(from)),
      'all',
    ),
    ...moving.flatMap((each) => sourceAt(snapshot, each) ?? []),
  ];
  const distinct = new Map(sources.map((source) => [source.file.path, source]));
  const known = [
    ...[...distinct.values()].flatMap((source) => followInPage(snapshot, source, moves)),
    ...PATH_LISTS.flatMap((name) => followInJson(snapshot, path.join(snapshot.project, name), moves)),
    ...snapshot
      .repositoryScan()
      .paths.manifest.flatMap((manifest) => followInJson(snapshot, manifest, moves)),
  ];
  const knownIn = groupBy(known, ({ file }) => file.path);
  const isNew = ({ file, span }: Replacement): boolean =>
    !knownIn.get(file.path)?.some((each) => each.span.start < span.end && span.start < each.span.end);
  return [...known, ...followPlainPaths(snapshot, moves).filter(isNew)];
}

/** Rewrites a path so that it leads from this folder to that target, in the style in which it was written. */
export function redirect(text: string, reference: FileReference, folder: string, target: string): TextEdit[] {
  const { path: written, span, isLink } = reference;
  if (path.resolve(folder, written).normalize() === target.normalize()) return [];
  const relative = inStyleOf(written, relativePath(folder, target));
  const source = textOf(text, span);
  const isEscaped = isLink && text[span.start - 1] !== '<';
  const label = labelBefore(text, span);
  const relabel = (from: string, to: string): TextEdit[] =>
    label && textOf(text, label) === from ? [{ span: label, text: to }] : [];
  return [
    { span, text: isEscaped ? escapeDestination(relative, /%[89A-F]/i.test(source)) : relative },
    ...relabel(written, relative),
    ...(written.includes('/') ? relabel(path.posix.basename(written), path.basename(target)) : []),
  ];
}

/** The words of the link whose path this is, without the marks around them. */
export function labelBefore(text: string, { start }: Span): Span | undefined {
  const from = Math.max(start - 500, 0);
  const [labelStart, labelEnd] =
    /\[[`*$/]*([^[\]`*\n]+)[`*]*\]\(<?$/d.exec(text.slice(from, start))?.indices?.[1] ?? [];
  return labelStart === undefined || labelEnd === undefined
    ? undefined
    : { start: from + labelStart, end: from + labelEnd };
}

/** What ends a link's destination, or means something in it. */
export function escapeDestination(relative: string, alsoLetters = false): string {
  return relative.replace(alsoLetters ? /[\s()<>#?%]|\P{ASCII}/gu : /[\s()<>#?%]/g, (mark) =>
    mark === '(' ? '%28' : mark === ')' ? '%29' : encodeURIComponent(mark),
  );
}

function inStyleOf(written: string, relative: string): string {
  const lead = written.startsWith('./') && !relative.startsWith('..') ? './' : '';
  return lead + (relative || '.') + (written.endsWith('/') ? '/' : '');
}

function followInPage(snapshot: Snapshot, source: Source, moves: readonly Move[]): Replacement[] {
  const { file } = source;
  const newFolder = path.dirname(afterMoves(moves, file.path));
  return fileReferencesIn(snapshot, source).flatMap((reference) => {
    const { resolution } = reference;
    if (resolution.kind === 'unknown' || resolution.kind === 'missing' || reference.path === '') return [];
    const skillFolder = 'skill' in source ? afterMoves(moves, source.skill.folder) : undefined;
    const isFromPage = !reference.base && resolution.from === path.dirname(file.path);
    // A path in a command is relative to the skill, wherever in the skill its page lies.
    const isFromSkill = 'skill' in source && resolution.from === source.skill.folder && !reference.isLink;
    const staysInSkill = isFromSkill && skillFolder !== undefined && isWithin(skillFolder, newFolder);
    const folder = isFromPage && !staysInSkill ? newFolder : afterMoves(moves, resolution.from);
    const target = afterMoves(moves, resolution.target);
    if (folder === resolution.from && target === resolution.target) return [];
    return redirect(file.text, reference, folder, target).map((edit) => ({ ...edit, file }));
  });
}

/** Each of these files lies one folder below the one that its paths start at. */
function followInJson({ files }: Snapshot, filePath: string, moves: readonly Move[]): Replacement[] {
  const file = files.read(filePath);
  const folder = path.dirname(path.dirname(filePath));
  const isConcerned = ({ from }: Move): boolean =>
    !isWithin(from, filePath) && !!file?.text.includes(path.basename(from));
  if (!file || !moves.some(isConcerned)) return [];
  const strings = file.text.matchAll(/"(project:|file:)?((?:[^"\\]|\\.)*)"/g);
  return [...strings].flatMap(({ 1: scheme = '', 2: written = '', index }) => {
    const before = path.resolve(folder, written);
    const after = afterMoves(moves, before);
    if (after === before || !written.includes('/')) return [];
    const text = path.isAbsolute(written) ? after : inStyleOf(written, relativePath(folder, after));
    return {
      file,
      span: spanAt(index + 1 + scheme.length, written.length),
      text: JSON.stringify(text).slice(1, -1),
    };
  });
}
