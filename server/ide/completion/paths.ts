import path from 'node:path';
import { leadsToFile, resolveFrom } from '../../catalog/file-references.ts';
import { targetKindOf } from '../../catalog/files.ts';
import { childPath, compareCodePoints, isWithin, relativePath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { decodePath, TRAILING_VARIABLE } from '../../syntax/path-mentions.ts';
import { settingAt } from '../../syntax/prose.ts';
import type { Skill } from '../../syntax/skill.ts';
import { lineAround, type Span } from '../../syntax/span.ts';
import type { Cursor } from '../cursor.ts';
import { anchorsAt } from '../definition.ts';
import { describeFile } from '../describe-file.ts';
import type { AnyPage } from '../references/pages.ts';
import { escapeDestination } from '../rename/paths.ts';
import { bestMatches, type Completion, type Completions } from './completions.ts';

const DESTINATION = /(?:\]\(|^ {0,3}\[[^\]]+\]: +)(<[^<>]*|[^\s()<>]*)$/;
const WORD = /[^\s`'"()[\]*<>=,;]*$/;
const NEVER_OFFERED = /^\.|^(?:node_modules|__pycache__)$|~$/;
/** A skill that bundles more is completed a folder at a time. */
const MOST_ENTRIES = 500;

/** Files in a link's destination, after a folder's name or variable, or in a code span; and headings after `#`. */
export function completePath(cursor: Cursor, page: AnyPage, skill: Skill): Completions | undefined {
  const { snapshot, offset } = cursor;
  const { text } = page.file;
  const line = lineAround(text, offset);
  const before = text.slice(Math.max(line.start, offset - 600), offset);
  const destination = DESTINATION.exec(before)?.[1];
  const isLink = destination !== undefined && settingAt(page, offset - 1) === 'text';
  const typed = isLink ? destination.replace(/^</, '') : (WORD.exec(before)?.[0] ?? '');
  if (/^[/~]|^[A-Za-z][\w+.-]*:/.test(typed)) return undefined;
  const rest = /^[^\s`'"()[\]*<>#,;]*/.exec(text.slice(offset, line.end))?.[0].replace(/[.:]$/, '') ?? '';
  const spanFrom = (position: number): Span => ({
    start: offset - typed.length + position,
    end: offset + rest.length,
  });
  const find = (written: string): string | undefined => findTarget(snapshot, page, skill, written);

  const hash = isLink ? typed.indexOf('#') : -1;
  if (hash >= 0) {
    const target = hash === 0 ? page.file.path : find(typed.slice(0, hash));
    const items = target === undefined ? [] : headingsOf(snapshot, target);
    return { span: spanFrom(hash + 1), items, isIncomplete: false };
  }

  const slash = typed.lastIndexOf('/') + 1;
  const opensCodeSpan = /(?:^|[\s(])`$/.test(before.slice(0, before.length - typed.length));
  const folder =
    isLink || slash > 0 || (opensCodeSpan && typed !== '') ? find(typed.slice(0, slash)) : undefined;
  if (folder === undefined || (!isLink && !isWithin(path.dirname(skill.folder), folder))) return undefined;
  const entries = entriesBelow(snapshot, folder, isWithin(skill.folder, folder)).filter(
    ({ target }) => target !== page.file.path,
  );
  const { matches, isIncomplete } = bestMatches(
    entries,
    ({ label }) => label,
    decodePath(typed.slice(slash)),
  );
  const needsEscapes = isLink && destination[0] !== '<';
  const items = matches.map(({ label, target }): Completion => ({
    label,
    kind: label.endsWith('/') ? 'folder' : 'file',
    insertText: needsEscapes ? escapeDestination(label) : label,
    documentation: () => describeFile(snapshot, target),
  }));
  return items.length > 0 ? { span: spanFrom(slash), items, isIncomplete } : undefined;
}

/** From the page's folder, else from the skill's, or from the one that a variable stands for. */
function findTarget(snapshot: Snapshot, page: AnyPage, skill: Skill, written: string): string | undefined {
  const [first = '', ...others] = written.split('/');
  const variable = TRAILING_VARIABLE.exec(first);
  const folders = variable
    ? [variable[1] ? snapshot.pluginOf(skill.path)?.folder : skill.folder]
    : [path.dirname(page.file.path), skill.folder];
  const relative = decodePath(variable ? others.join('/') : written);
  return folders
    .flatMap((folder) => (folder ? resolveFrom(snapshot, folder, relative) : []))
    .find(leadsToFile)?.target;
}

function headingsOf(snapshot: Snapshot, target: string): Completion[] {
  return [...anchorsAt(snapshot, target)].map(([label, { depth, title }]) => ({
    label,
    kind: 'heading',
    detail: `${'#'.repeat(depth)} ${title}`,
    documentation: () => describeFile(snapshot, target, label),
  }));
}

/** Level by level. */
function entriesBelow(
  { files }: Snapshot,
  top: string,
  isDeep: boolean,
): { label: string; target: string }[] {
  const entries: { label: string; target: string }[] = [];
  const folders = [top];
  for (const folder of folders) {
    if (entries.length > MOST_ENTRIES) break;
    const listing = [...(files.list(folder) ?? [])].sort(([a], [b]) => compareCodePoints(a, b));
    for (const [name, kind] of listing.filter(([each]) => !NEVER_OFFERED.test(each))) {
      const target = childPath(folder, name);
      entries.push({
        label: relativePath(top, target) + (targetKindOf(files, target) === 'folder' ? '/' : ''),
        target,
      });
      if (isDeep && kind === 'folder') folders.push(target);
    }
  }
  return entries;
}
