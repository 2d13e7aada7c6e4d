import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { collisionPrefixes } from '../../catalog/visible-names.ts';
import type { Skill } from '../../syntax/skill.ts';
import { lineEndOf, spanAt, textOf } from '../../syntax/span.ts';
import { displayPath } from '../describe.ts';
import { refuseInvalidName, refuseTakenName } from '../new-name.ts';
import { nameSpanOf } from '../place.ts';
import { referencesTo, withCopies } from '../references/search.ts';
import type { SkillReference } from '../references/skill-references.ts';
import { toEditChanges, type Move, type Renaming, type Replacement } from './changes.ts';

/** Why a skill cannot be renamed, whatever the new name. */
export function refuseToRename(snapshot: Snapshot, skill: Skill): Failure | undefined {
  const origin = snapshot.rootOf(skill.path)?.origin;
  const isInstalled = origin === 'bundled' || origin === 'managed' || origin === 'plugin';
  if (isInstalled && !isWithin(snapshot.project, skill.path))
    return failure(
      'not-renamable',
      `\`${skill.rawName}\` is a ${origin} skill, so it is not yours to rename.`,
    );
  if (skill.header.state !== 'closed')
    return failure('not-renamable', `Mend the header of ${displayPath(snapshot, skill.path)} first.`);
  return undefined;
}

/** Renames the skill and its copies: their names, their folders, and every reference to them. */
export function renameSkill(snapshot: Snapshot, skill: Skill, newName: string): Renaming | Failure {
  const skills = withCopies(snapshot, skill);
  const refusal =
    refuseToRename(snapshot, skill) ??
    refuseInvalidName(newName) ??
    (newName === skill.rawName ? undefined : refuseTakenName(snapshot, newName, skills));
  if (refusal) return refusal;

  const moves = skills
    .filter((each) => hasFolderOfItsOwn(snapshot, each) && path.basename(each.folder) !== newName)
    .map(({ folder }): Move => ({ from: folder, to: path.join(path.dirname(folder), newName) }));
  const blocked = moves.find(({ to }) => snapshot.files.list(path.dirname(to))?.has(newName));
  if (blocked) return failure('name-taken', `${displayPath(snapshot, blocked.to)} exists already.`);

  const references = newName === skill.rawName ? [] : referencesTo(snapshot, skill);
  const captured = references.find((reference) => wouldBePlaceholder(reference, newName));
  if (captured) {
    const user = displayPath(snapshot, captured.file.path);
    return failure('name-taken', `${user} has an argument \`${newName}\`, and would read the name as that.`);
  }

  const replacements = [
    ...skills.map((each) => declare(each, newName)),
    ...references.map((reference) => respell(snapshot, reference, newName)),
    ...(newName === skill.rawName ? [] : respellNamesakes(snapshot, skill)),
  ];
  return {
    ok: true,
    changes: [...toEditChanges(replacements), ...moves.map((move) => ({ kind: 'rename', ...move }) as const)],
    warnings: [],
  };
}

/** A repository or a plugin may be one skill. Its folder is then more than the skill's. */
function hasFolderOfItsOwn(snapshot: Snapshot, { folder, path: file }: Skill): boolean {
  const name = path.basename(folder);
  const shared = [snapshot.project, snapshot.rootOf(file)?.folder, snapshot.pluginOf(file)?.folder];
  return !shared.includes(folder) && name !== 'skills' && !name.startsWith('.');
}

function wouldBePlaceholder({ document, span }: SkillReference, newName: string): boolean {
  if (document.kind !== 'skill' || document.file.text[span.start - 1] !== '$') return false;
  return document.skill.metadata.argumentNames.some((name) => `${newName}-`.startsWith(`${name}-`));
}

function declare(skill: Skill, newName: string): Replacement {
  const { file, text, header } = skill;
  const span = nameSpanOf(skill);
  if (!span) return { file, span: spanAt(header.span.start, 0), text: `name: ${newName}${lineEndOf(text)}` };
  return { file, span, text: text[span.start - 1] === ':' ? ` ${newName}` : newName };
}

/** A plugin's prefix stays. One that told namesakes apart names nothing once the name is unique. */
function respell(
  snapshot: Snapshot,
  { file, span, candidates }: SkillReference,
  newName: string,
): Replacement {
  const written = textOf(file.text, span);
  const prefix = written.slice(0, written.lastIndexOf(':') + 1);
  const plugin = candidates[0] && snapshot.pluginOf(candidates[0].path);
  return { file, span, text: plugin && prefix === `${plugin.name}:` ? prefix + newName : newName };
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
