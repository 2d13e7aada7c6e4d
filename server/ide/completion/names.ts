import path from 'node:path';
import { childPath } from '../../catalog/paths.ts';
import { skillsInReach, spellingOf } from '../../catalog/resolve.ts';
import { skillsMeantBy } from '../../catalog/skill-references.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { isValidName } from '../../syntax/metadata.ts';
import { settingAt } from '../../syntax/prose.ts';
import { SKILL_FILE_NAME, type Skill } from '../../syntax/skill.ts';
import { isEscaped, lineAround, spanHolding } from '../../syntax/span.ts';
import type { Cursor } from '../cursor.ts';
import { describeSkill } from '../describe.ts';
import { placeholderTerms } from '../placeholder-docs.ts';
import type { AnyPage } from '../references/pages.ts';
import { bestMatches, termCompletion, type Completion, type Completions } from './completions.ts';

/** A skill after `!$`, `$`, `/` or a prefix such as `kit:`, and in a skill's body a placeholder after `$`. */
export function completeName(cursor: Cursor, page: AnyPage): Completions | undefined {
  const { snapshot, document, offset } = cursor;
  const { text } = page.file;
  const line = lineAround(text, offset);
  const match = /(?:!?\$|(?<=^|[\s`(*"])(?:\/|(?=[\w.-]+:)))(\{\w*|[\w.:-]*)$/.exec(
    text.slice(Math.max(line.start, offset - 200), offset),
  );
  if (!match) return undefined;
  const [whole, typed = ''] = match;
  const start = offset - typed.length;
  const sigil = whole.slice(0, whole.length - typed.length);
  if (isEscaped(text, start - sigil.length) || (sigil !== '!$' && /^\d/.test(typed))) return undefined;
  const rest = (typed[0] === '{' ? /^\w*\}?/ : /^[\w-]*/).exec(text.slice(offset, line.end))?.[0] ?? '';
  const span = { start, end: offset + rest.length };
  const own = document.kind === 'skill' ? document.skill : undefined;

  if (sigil === '!$') {
    if (!own || spanHolding(own.markdown.code, start - 2)) return undefined;
    return { span, ...skillsMatching(snapshot, own, typed) };
  }
  const isInCommand = own?.injections.some((each) => each.span.start < offset && offset < each.span.end);
  const namesSkills = typed[0] !== '{' && !isInCommand && settingAt(page, start - 1) !== 'fence';
  const skills = namesSkills ? skillsMatching(snapshot, page.skill, typed) : undefined;
  const placeholders = own && sigil === '$' ? placeholdersMatching(own, typed) : [];
  if (!skills && placeholders.length === 0) return undefined;
  return { span, isIncomplete: false, ...skills, items: [...placeholders, ...(skills?.items ?? [])] };
}

function placeholdersMatching(skill: Skill, typed: string): Completion[] {
  const terms = placeholderTerms(skill).filter(({ name }) => typed[0] !== '{' || name[1] === '{');
  return terms.map((term) => ({ ...termCompletion('variable', term), label: term.name.slice(1) }));
}

/** Each is spelled so that it means that skill from here. */
function skillsMatching(
  snapshot: Snapshot,
  from: Skill | undefined,
  typed: string,
): Omit<Completions, 'span'> {
  if (!snapshot.isIndexed) return neighboursMatching(snapshot, from, typed);
  const lastPart = typed.slice(typed.lastIndexOf(':') + 1).toLowerCase();
  const inReach = from
    ? skillsInReach(snapshot, from, (name) => name.toLowerCase().includes(lastPart))
    : [...snapshot.catalog.entries.map(({ skill }) => skill), ...snapshot.skills];
  const isOffered = (skill: Skill): boolean => skill.source !== from?.source && snapshot.isEnabled(skill);
  const isQualified = typed.includes(':');
  const nameOf = (skill: Skill): string =>
    isQualified ? qualifiedName(snapshot, skill) : snapshot.nameOf(skill);
  const { matches, isIncomplete } = bestMatches(inReach, nameOf, typed, isOffered);
  const items = new Map<string, Completion>();
  for (const skill of matches) {
    const label = from && !isQualified ? spellingOf(snapshot, from, skill) : nameOf(skill);
    if (label === undefined || items.has(label)) continue;
    if (!from && !skillsMeantBy(snapshot, from, label).includes(skill)) continue;
    const detail = snapshot.rootOf(skill.path)?.origin;
    items.set(label, { label, kind: 'skill', detail, documentation: () => describeSkill(snapshot, skill) });
  }
  return { items: [...items.values()], isIncomplete, holdsSkills: true };
}

/** By the names of the folders beside the skill's, which needs neither the index nor a parse. */
function neighboursMatching(
  snapshot: Snapshot,
  from: Skill | undefined,
  typed: string,
): Omit<Completions, 'span'> {
  const parent = from && path.dirname(from.folder);
  const names = [...((parent && snapshot.files.list(parent)) || [])]
    .filter(([, kind]) => kind === 'folder')
    .map(([name]) => name);
  const items = bestMatches(names, String, typed).matches.flatMap((label): Completion | [] => {
    const folder = childPath(parent ?? '', label);
    if (folder === from?.folder || !isValidName(label) || !snapshot.files.list(folder)?.has(SKILL_FILE_NAME))
      return [];
    return { label, kind: 'skill' };
  });
  return { items, isIncomplete: true, holdsSkills: true };
}

function qualifiedName(snapshot: Snapshot, skill: Skill): string {
  const plugin = snapshot.rootOf(skill.path) ? undefined : snapshot.pluginOf(skill.path);
  return plugin ? `${plugin.name}:${skill.rawName}` : snapshot.nameOf(skill);
}
