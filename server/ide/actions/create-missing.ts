import path from 'node:path';
import type { Document } from '../../catalog/documents.ts';
import { resolvePath } from '../../catalog/file-references.ts';
import { isWithin, relativePath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { pageOf, type Diagnostic } from '../../lint/lint.ts';
import type { Offer } from '../../lint/rule.ts';
import { writtenPaths } from '../../syntax/path-mentions.ts';
import { SKILL_FILE_NAME } from '../../syntax/skill.ts';
import { lineEndOf, textOf, type Span } from '../../syntax/span.ts';
import { refuseInvalidName, refuseTakenName } from '../new-name.ts';
import { hasFolderOfItsOwn } from '../rename/skill.ts';
import { folderForNewSkills, scaffold, siblingPath } from '../scaffold.ts';

const MISSING_SKILL = new Set(['attachment-missing', 'unknown-skill-reference', 'unknown-mention']);
const MISSING_FILE = new Set(['missing-bundled-file', 'broken-link']);

/** The offer to create what a finding says is missing. */
export function creationOffers(snapshot: Snapshot, document: Document, { rule, span }: Diagnostic): Offer[] {
  if (MISSING_SKILL.has(rule)) return createSkill(snapshot, document, span);
  return MISSING_FILE.has(rule) ? createFile(snapshot, document, span) : [];
}

function createSkill(snapshot: Snapshot, document: Document, span: Span): Offer[] {
  const name = /^[!$/@]*([a-z\d-]+)(?:\s|$)/.exec(textOf(document.file.text, span))?.[1];
  if (name === undefined || refuseInvalidName(name) || refuseTakenName(snapshot, name)) return [];
  const file =
    'skill' in document && hasFolderOfItsOwn(snapshot, document.skill)
      ? siblingPath(document.skill, name)
      : path.join(folderForNewSkills(snapshot), name, SKILL_FILE_NAME);
  return offerToCreate(snapshot, document, `Create the skill \`${name}\``, file, scaffold(name));
}

function createFile(snapshot: Snapshot, document: Document, span: Span): Offer[] {
  const page = pageOf(document);
  const written =
    page && writtenPaths(page).find((each) => each.span.start < span.end && span.start < each.span.end);
  const resolution = written && resolvePath(snapshot, page, written);
  if (!page || resolution?.kind !== 'missing') return [];
  const { folder } = page.skill;
  // Outside a link, a path is the skill's, whichever of its pages it stands in.
  const target =
    written?.isLink || written?.base ? resolution.target : path.resolve(folder, written?.path ?? '');
  const { name, ext } = path.parse(target);
  if (ext === '' || name + ext === SKILL_FILE_NAME || !isWithin(folder, target)) return [];
  const title = name.replace(/[-_]+/g, ' ').replace(/^./, (first) => first.toUpperCase());
  const text = ext.toLowerCase() === '.md' ? `# ${title}\n` : '';
  return offerToCreate(snapshot, document, `Create \`${relativePath(folder, target)}\``, target, text);
}

function offerToCreate(
  { files }: Snapshot,
  { file }: Document,
  title: string,
  target: string,
  text: string,
): Offer[] {
  if (files.kindOf(target)) return [];
  return [
    { title, changes: [{ kind: 'create', path: target, text: text.replaceAll('\n', lineEndOf(file.text)) }] },
  ];
}
