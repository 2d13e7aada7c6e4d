import type { Substitutions } from '../syntax/arguments.ts';
import type { Template } from '../syntax/placeholders.ts';
import { MARK_START, markOf, replaceMarks } from './shell-marks.ts';
import { simpleCommands } from './shell-parser.ts';
import { surveyScript, type Quoting, type Survey } from './shell-survey.ts';
import { slotsOf, type Slot, type Unfillable } from './slots.ts';

/** An injection's command with its values in place. */
export interface FilledShell {
  /** What bash is given. */
  readonly script: string;
  /** What patterns see, with each value as literal words. Absent where the authored text is complex. */
  readonly parts: readonly string[] | undefined;
}

const isPlain = (word: string): boolean => /^[\p{L}\p{M}\d._/-]*$/u.test(word);
const needsNoQuotes = (word: string): boolean => /^[\p{L}\p{M}\d_@%+=:,./~^-]+$/u.test(word);

/** Quotes each value for the place where the author put it. */
export function fillShell(template: Template, values: Substitutions): FilledShell | Unfillable {
  const pieces = slotsOf(template, values);
  const slots: Slot[] = [];
  const marked = pieces
    .map((piece) => (typeof piece === 'string' ? piece : markOf(slots.push(piece) - 1)))
    .join('');
  if (pieces.some((piece) => typeof piece === 'string' && piece.includes(MARK_START)))
    return { reason: 'it holds the noncharacter U+FDD0' };
  if (slots.length === 0) return { script: marked, parts: simpleCommands(marked) };

  const survey = surveyScript(marked);
  if (!survey.isWellFormed) return { reason: 'it is not valid Bash, so no value can be put into it safely' };
  let reason: string | undefined;
  const fill = (text: string, isForRules: boolean): string =>
    replaceMarks(text, (index, offset) => {
      const slot = slots[index] as Slot;
      const quoting = survey.quoting.get(index);
      if (quoting === undefined) return slot.placeholder.text;
      const before = text.slice(Math.max(offset - 64, 0), offset);
      const isWholeWord =
        /[ \t]$/.test(before) && /^[\s;|&)]?$/.test(text.charAt(offset + markOf(index).length));
      const words = wordsOf(slot, quoting, values, isWholeWord && !survey.evaluated.has(index));
      reason ??= refusalOf(slot, index, words, before, survey);
      if (isForRules && isOwnFolder(slot)) return slot.value;
      return words.map((word) => (isForRules ? showWord : quoteWord)(word, quoting)).join(' ');
    });

  const script = fill(marked, false);
  if (reason !== undefined) return { reason };
  if (!runsTheSame(survey, surveyScript(script)))
    return { reason: 'a value would change which commands it runs' };
  return { script, parts: simpleCommands(marked)?.map((part) => fill(part, true).trim()) };
}

/** Even as text, a value can be the word that ends a here-document, or the `-exec` of `find`. */
function runsTheSame(authored: Survey, filled: Survey): boolean {
  return (
    authored.commands.length === filled.commands.length &&
    authored.commands.every(
      ([name = ''], index) => name.includes(MARK_START) || name === filled.commands[index]?.[0],
    )
  );
}

function isOwnFolder({ placeholder }: Slot): boolean {
  return placeholder.form === 'variable' && ['SKILL_DIR', 'PLUGIN_ROOT'].includes(placeholder.variable);
}

function wordsOf(
  { placeholder, value }: Slot,
  quoting: Quoting,
  { tokens }: Substitutions,
  mayVanish: boolean,
): readonly string[] {
  if (quoting !== 'words') return [value];
  if (placeholder.form === 'all') return tokens.length > 0 || mayVanish ? tokens : [''];
  // `git log $1` with no such argument means `git log`.
  const isMissing = 'index' in placeholder && placeholder.index >= tokens.length;
  return isMissing && mayVanish ? [] : [value];
}

function refusalOf(
  slot: Slot,
  index: number,
  words: readonly string[],
  before: string,
  { quoting, evaluated, programs, tested }: Survey,
): string | undefined {
  const name = slot.placeholder.text;
  if (slot.value.includes('\0')) return `the value of ${name} holds a NUL character`;
  if (programs.has(index) && !isOwnFolder(slot)) return `${name} would decide which program runs`;
  const place = quoting.get(index);
  const isCode = place === 'none' || evaluated.has(index) || (tested.has(index) && words.length > 1);
  const joinsName = isCode
    ? /\$[{\w]*$/.test(before)
    : place !== 'single' && place !== 'double' && before.endsWith('$');
  if (joinsName) return `${name} would become part of the name of a variable`;
  if (isCode && !words.every(isPlain))
    return `no quoting keeps ${name} as text there, so it may hold only letters, digits and ._/-`;
  return undefined;
}

function quoteWord(word: string, quoting: Quoting): string {
  if (quoting === 'none') return word;
  const escaped = word.replaceAll("'", String.raw`'\''`);
  if (quoting === 'single') return escaped;
  // Closing the author's double quotes also ends a variable's name, and needs no other escape.
  return quoting === 'double' ? `"'${escaped}'"` : `'${escaped}'`;
}

/** The word as a person would have typed it there. */
function showWord(word: string, quoting: Quoting): string {
  if (quoting === 'double') return word.replace(/["$`\\]/g, '\\$&');
  return needsNoQuotes(word) ? word : quoteWord(word, quoting);
}
