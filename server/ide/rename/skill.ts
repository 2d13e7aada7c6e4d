import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { addressOf } from '../../catalog/address.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { collisionPrefixes } from '../../catalog/visible-names.ts';
import { Skill } from '../../syntax/skill.ts';
import { lineEndOf, spanAt, textOf } from '../../syntax/span.ts';
import { displayPath } from '../describe.ts';
import { refuseInvalidName, refuseTakenName } from '../new-name.ts';
import { nameSpanOf } from '../place.ts';
import { referencesTo, withCopies } from '../references/search.ts';
import type { SkillReference } from '../references/skill-references.ts';
import {
  afterMoves,
  toEditChanges,
  type LinkMove,
  type Move,
  type Renaming,
  type Replacement,
} from './changes.ts';
import { followMoves, labelBefore } from './paths.ts';
import { followToolRules } from './plain-text.ts';

/** Why a skill cannot be renamed, whatever the new name. */
export function refuseToRename(snapshot: Snapshot, skill: Skill): Failure | undefined {
  if (isInstalled(snapshot, skill.path)) {
    const origin = snapshot.rootOf(skill.path)?.origin;
    return failure(
      'not-renamable',
      `\`${skill.rawName}\` is a ${origin} skill, which cannot be renamed here.`,
    );
  }
  if (skill.header.state !== 'closed')
    return failure('not-renamable', `Mend the header of ${displayPath(snapshot, skill.path)} first.`);
  return undefined;
}

/** Renames the skill and its copies: their names, their folders, and every reference to them. */
export function renameSkill(snapshot: Snapshot, skill: Skill, newName: string): Renaming | Failure {
  const skills = withCopies(snapshot, skill);
  const moves = skills
    .filter((each) => hasFolderOfItsOwn(snapshot, each) && path.basename(each.folder) !== newName)
    .map(({ folder }): Move => ({ from: folder, to: path.join(path.dirname(folder), newName) }));
  const renamed = renameInText(snapshot, skills, newName, moves);
  if (!renamed.ok) return renamed;
  const links = linksFollowing(snapshot, moves);
  const [blocker] = [...moves, ...links].flatMap((move) => blockerOf(snapshot, move) ?? []);
  if (blocker) return failure('name-taken', `${displayPath(snapshot, blocker)} exists already.`);

  const edits = toEditChanges([...renamed.replacements, ...followMoves(snapshot, [...moves, ...links])]);
  const changes = [...edits, ...moves.map((move) => ({ kind: 'rename', ...move }) as const)];
  return { ok: true, changes, links, warnings: renamed.warnings };
}

/** The names and their references, without paths. `skills` are one skill and its copies. */
export function renameInText(
  snapshot: Snapshot,
  skills: readonly Skill[],
  newName: string,
  moves: readonly Move[],
): { ok: true; replacements: Replacement[]; warnings: string[] } | Failure {
  const skill = skills[0] as Skill;
  const isNew = newName !== skill.rawName;
  const refusal =
    refuseToRename(snapshot, skill) ??
    refuseInvalidName(newName) ??
    (isNew ? refuseTakenName(snapshot, newName, skills) : undefined);
  if (refusal) return refusal;

  const references = referencesTo(snapshot, skill);
  const captured = references.find((reference) => wouldBePlaceholder(reference, newName));
  if (captured) {
    const user = displayPath(snapshot, captured.file.path);
    return failure('name-taken', `${user} has an argument \`${newName}\`, and would read the name as that.`);
  }
  const replacements = [
    ...skills.map((each) => declare(each, newName)),
    ...references.flatMap((reference) => [
      ...(isNew ? respell(snapshot, reference, newName) : []),
      ...readdress(reference, newName, moves),
    ]),
    ...(isNew ? [...respellNamesakes(snapshot, skill), ...followToolRules(snapshot, skills, newName)] : []),
  ];

  // A file at home also serves other projects, where the old name keeps its meaning.
  const isOurs = ({ file }: Replacement): boolean =>
    isWithin(snapshot.project, file.path) ||
    (!isWithin(snapshot.project, skill.path) && !isInstalled(snapshot, file.path));
  const spared = new Set(
    replacements.filter((each) => !isOurs(each)).map(({ file }) => displayPath(snapshot, file.path)),
  );
  const warning = `\`${skill.rawName}\` is also named outside this workspace, and was left there: ${[...spared].join(', ')}`;
  return { ok: true, replacements: replacements.filter(isOurs), warnings: spared.size > 0 ? [warning] : [] };
}

/** People link one skill into the folders of several agents. */
export function linksFollowing(snapshot: Snapshot, moves: readonly Move[]): LinkMove[] {
  return snapshot.rootScan().passedOver.flatMap(({ path: link, reason }) => {
    const folder =
      reason === 'linked-folder' && moves.find(({ from }) => from === snapshot.files.realPath(link));
    if (!folder) return [];
    const isNamedAlike = path.basename(link) === path.basename(folder.from);
    return {
      from: link,
      to: isNamedAlike ? path.join(path.dirname(link), path.basename(folder.to)) : link,
      folder,
    };
  });
}

/** A repository or a plugin may be one skill. Its folder is then more than the skill's. */
export function hasFolderOfItsOwn(snapshot: Snapshot, { folder, path: file }: Skill): boolean {
  const name = path.basename(folder);
  const shared = [snapshot.project, snapshot.rootOf(file)?.folder, snapshot.pluginOf(file)?.folder];
  return !shared.includes(folder) && name !== 'skills' && !name.startsWith('.');
}

/** In any letter case, as macOS and Windows would take the two for one. */
function blockerOf({ files }: Snapshot, { from, to }: Move): string | undefined {
  const folder = path.dirname(to);
  return [...(files.list(folder)?.keys() ?? [])]
    .map((name) => path.join(folder, name))
    .find((each) => each !== from && each.toLowerCase() === to.toLowerCase());
}

function isInstalled(snapshot: Snapshot, file: string): boolean {
  const origin = snapshot.rootOf(file)?.origin;
  return (
    (origin === 'bundled' || origin === 'managed' || origin === 'plugin') && !isWithin(snapshot.project, file)
  );
}

function wouldBePlaceholder({ source, span }: SkillReference, newName: string): boolean {
  if (source.kind !== 'skill' || source.file.text[span.start - 1] !== '$') return false;
  return source.skill.metadata.argumentNames.some((name) => `${newName}-`.startsWith(`${name}-`));
}

function declare(skill: Skill, newName: string): Replacement {
  const { file, text, header } = skill;
  const span = nameSpanOf(skill);
  if (!span) return { file, span: spanAt(header.span.start, 0), text: `name: ${newName}${lineEndOf(text)}` };
  return { file, span, text: text[span.start - 1] === ':' ? ` ${newName}` : newName };
}

/** A plugin's prefix stays. One that told namesakes apart names nothing once the name is unique. */
function respell(snapshot: Snapshot, reference: SkillReference, newName: string): Replacement[] {
  const { kind, file, span } = reference;
  const skill = reference.candidates[0] as Skill;
  if (kind === 'link') {
    const label = labelBefore(file.text, span);
    return label && textOf(file.text, label) === skill.rawName ? [{ file, span: label, text: newName }] : [];
  }
  const prefix = `${snapshot.pluginOf(skill.path)?.name}:`;
  return [{ file, span, text: textOf(file.text, span).startsWith(prefix) ? prefix + newName : newName }];
}

/** An address follows from where the skill lies. */
function readdress(
  { file, addressSpan, candidates }: SkillReference,
  newName: string,
  moves: readonly Move[],
): Replacement[] {
  const skill = candidates[0] as Skill;
  if (!addressSpan) return [];
  const moved = new Skill(skill.file, afterMoves(moves, skill.realPath));
  return [{ file, span: addressSpan, text: addressOf(moved, newName) }];
}

/** The skills that shared the old name lose their prefixes, or get shorter ones. */
function respellNamesakes(snapshot: Snapshot, renamed: Skill): Replacement[] {
  const namesakes = snapshot.catalog
    .byRawName(renamed.rawName)
    .filter(({ root }) => root.origin !== 'plugin');
  const others = namesakes.filter(({ skill }) => skill.source !== renamed.source);
  if (others.length === namesakes.length) return [];
  const prefixes = collisionPrefixes(others.map(({ root }) => root));
  return others.flatMap(({ skill, name }, index) => {
    const text = others.length === 1 ? skill.rawName : `${prefixes[index]}:${skill.rawName}`;
    return referencesTo(snapshot, skill)
      .filter(({ file, span }) => textOf(file.text, span) === name)
      .map(({ file, span }) => ({ file, span, text }));
  });
}
