import path from 'node:path';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Offer } from '../../lint/rule.ts';
import { placeholdersOf } from '../../syntax/body-placeholders.ts';
import { fieldOf } from '../../syntax/header.ts';
import type { Placeholder } from '../../syntax/placeholders.ts';
import type { Skill } from '../../syntax/skill.ts';
import { lineEndOf, textOf, type Span, type TextEdit } from '../../syntax/span.ts';
import { nameFromPhrase } from '../new-name.ts';
import { isFilledIn } from '../references/arguments.ts';
import { hasFolderOfItsOwn } from '../rename/skill.ts';
import { freeName, siblingPath, skillText } from '../scaffold.ts';
import { excerptOf, holds, relocate, type Excerpt } from './excerpt.ts';

/** The ways to move a selection out of a skill. Each is offered only where the text keeps its meaning. */
export function extractionOffers(snapshot: Snapshot, skill: Skill, selection: Span): Offer[] {
  const excerpt = excerptOf(skill, selection);
  if (!excerpt) return [];
  const placeholders = placeholdersOf(skill).filter(
    (each) => holds(excerpt.span, each.span) && isFilledIn(skill, each),
  );
  return [...toSkill(snapshot, excerpt, placeholders), ...toFile(snapshot, excerpt, placeholders)];
}

function toSkill(snapshot: Snapshot, excerpt: Excerpt, placeholders: readonly Placeholder[]): Offer[] {
  const { skill, span, heading, isWholeLines } = excerpt;
  // These two would be the new skill's own.
  const isBound = placeholders.some((each) => each.form === 'variable' && each.variable !== 'SESSION_ID');
  const takesArguments = placeholders.some((each) => each.form !== 'variable');
  if (isBound || (takesArguments && !isWholeLines) || !hasFolderOfItsOwn(snapshot, skill)) return [];

  const wanted = nameFromPhrase(heading?.title ?? '');
  const isUsable =
    wanted !== '' && !skill.metadata.argumentNames.some((each) => `${wanted}-`.startsWith(`${each}-`));
  const name = freeName(
    snapshot,
    path.dirname(skill.folder),
    isUsable ? wanted : `${skill.rawName.slice(0, 50)}-part`,
  );
  const target = siblingPath(skill, name);
  const moved = relocate(snapshot, excerpt, target, true);
  // Permissions do not pass from one skill to another.
  const hasInjections = skill.injections.some((each) => holds(span, each.span));
  const inherited = [
    ...(takesArguments ? ['arguments', 'argument-hint'] : []),
    ...(hasInjections ? ['allowed-tools'] : []),
    'disable-model-invocation',
  ];
  const fields = ['user-invocable: false', ...inherited.flatMap((key) => sourceOfField(skill, key))];
  const description = `Guidance that the ${skill.rawName} skill requires: ${heading?.title || name}.`;
  const marker = `!$${name}${takesArguments ? ' -- $ARGUMENTS' : ''}`;
  const text = skillText(name, description, moved.text, fields);
  return [offer(`Extract to a required skill \`${name}\``, excerpt, marker, moved.edits, target, text)];
}

function toFile(snapshot: Snapshot, excerpt: Excerpt, placeholders: readonly Placeholder[]): Offer[] {
  const { skill, span, heading, isWholeLines } = excerpt;
  // A bundled file is read as it is: nothing in it is filled in, attached or run.
  const hasMarkers = [...skill.declarations, ...skill.injections].some((each) => holds(span, each.span));
  if (hasMarkers || placeholders.length > 0) return [];

  const folder = path.join(skill.folder, 'references');
  const stem = nameFromPhrase(heading?.title ?? '') || 'details';
  let name = `${stem}.md`;
  for (let count = 2; snapshot.files.kindOf(path.join(folder, name)); count++) name = `${stem}-${count}.md`;
  const target = path.join(folder, name);
  const moved = relocate(snapshot, excerpt, target, false);
  const link = `[references/${name}](references/${name})`;
  const pointer = isWholeLines ? `Read ${link}.` : link;
  return [
    offer(`Extract to \`references/${name}\``, excerpt, pointer, moved.edits, target, `${moved.text}\n`),
  ];
}

/** A heading stays, so that the skill keeps its outline and links to it still hold. */
function offer(
  title: string,
  { skill, span, heading }: Excerpt,
  replacement: string,
  edits: readonly TextEdit[],
  target: string,
  text: string,
): Offer {
  const lineEnd = lineEndOf(skill.text);
  const kept = heading ? textOf(skill.text, heading) + lineEnd.repeat(2) : '';
  return {
    title,
    changes: [
      { kind: 'create', path: target, text: text.replace(/\r?\n/g, lineEnd) },
      { kind: 'edit', file: skill.file, edits: [{ span, text: kept + replacement }, ...edits] },
    ],
  };
}

function sourceOfField({ text, header }: Skill, key: string): string[] {
  const entry = fieldOf(header, key);
  return entry ? [text.slice(entry.keySpan.start, entry.value.span.end).trimEnd()] : [];
}
