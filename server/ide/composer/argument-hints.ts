import type { Snapshot } from '../../catalog/snapshot.ts';
import { readComposer, type ReadDraft } from '../../plan/composer.ts';
import { splitArguments } from '../../syntax/arguments.ts';
import type { Skill } from '../../syntax/skill.ts';
import { lineAround } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { commandHint } from './slash.ts';

export interface ArgumentHint {
  readonly offset: number;
  readonly label: string;
}

export interface Signature {
  readonly name: string;
  readonly description: string;
  readonly slots: readonly string[];
  /** Past the last slot once all are filled. */
  readonly activeSlot: number;
}

/** What is still to be typed in the draft being written: the skill's hint at first, then its unfilled slots. */
export function argumentHint(snapshot: Snapshot, file: TextFile): ArgumentHint | undefined {
  const read = readComposer(snapshot, file);
  const skill = guidingCommand(read);
  if (!skill) return commandHint(file);
  const { text, span } = read.draft;
  const given = splitArguments(text.slice(read.stack.end)).length;
  const hint = given === 0 ? skill.metadata.argumentHint : undefined;
  const label = (hint ?? namedSlots(skill).slice(given).join(' ')).replace(/\s+/g, ' ');
  return label === ''
    ? undefined
    : { offset: span.start + lineAround(text, text.trimEnd().length).end, label };
}

export function signatureAt(snapshot: Snapshot, file: TextFile, offset: number): Signature | undefined {
  const read = readComposer(snapshot, file, offset);
  const skill = guidingCommand(read);
  const typed = read.draft.text.slice(read.stack.end, offset - read.draft.span.start);
  if (!skill || typed === '') return undefined;
  const { argumentNames, argumentHint: hint = '', description } = skill.metadata;
  const activeSlot = argumentNames.length > 0 ? slotAfter(typed) : 0;
  const slots = argumentNames.length > 0 ? namedSlots(skill) : [hint.replace(/\s+/g, ' ')];
  return { name: snapshot.nameOf(skill), description, slots, activeSlot };
}

/** Stacked commands share their arguments, so the last one that says what it takes is the guide. */
function guidingCommand({ stack }: ReadDraft): Skill | undefined {
  return stack.commands.findLast(
    ({ metadata }) => metadata.argumentHint || metadata.argumentNames.length > 0,
  );
}

function namedSlots({ metadata }: Skill): string[] {
  return metadata.argumentNames.map((name) => `[${name}]`);
}

/** The position of the token that is being typed at the end of these arguments. */
function slotAfter(typed: string): number {
  const isInQuotes = typed.replace(/\\./g, '').split('"').length % 2 === 0;
  const given = splitArguments(isInQuotes ? `${typed}"` : typed).length;
  return !isInQuotes && /\s$/.test(typed) ? given : given - 1;
}
