import { SLASH_ROWS, slashRow, usageOf, type SlashRow } from '../../../shared/commands/slash.ts';
import { isForAgent } from '../../plan/slash.ts';
import { draftAt } from '../../syntax/drafts.ts';
import { code, paragraph, ticked, type Markup } from '../../syntax/markup.ts';
import { slashCommandOf } from '../../syntax/slash.ts';
import { lineAround, spanAt, touches, type Span } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { bestMatches, type Completion, type Completions } from '../completion/completions.ts';

/** The word of a command's arguments that the cursor is in. */
export interface TypedArgument {
  readonly row: SlashRow;
  /** The words before it. */
  readonly before: readonly string[];
  /** The part of it before the cursor. */
  readonly typed: string;
  readonly span: Span;
}

function describeCommand(row: SlashRow): Markup {
  return [paragraph(code(usageOf(row))), paragraph(...ticked(row.summary))];
}

/** The names of the commands, at a draft's leading `/`. */
export function completeCommand(file: TextFile, offset: number): Completions | undefined {
  if (isForAgent(file.path)) return undefined;
  const { text, span } = draftAt(file, offset);
  const at = offset - span.start;
  const typed = /^\s*\/([a-z]*)$/.exec(text.slice(0, at))?.[1];
  const [, rest, following] = /^([a-z]*)(?!\S)(.?)/.exec(text.slice(at)) ?? [];
  if (typed === undefined || rest === undefined) return undefined;
  const items = bestMatches(SLASH_ROWS, ({ name }) => name, typed).matches.map((row): Completion => ({
    label: row.name,
    kind: 'tool',
    insertText: row.slash && !following ? `${row.name} ` : row.name,
    detail: row.summary.replaceAll('`', ''),
    documentation: () => describeCommand(row),
  }));
  return { span: { start: offset - typed.length, end: offset + rest.length }, items, isIncomplete: false };
}

export function argumentAt(file: TextFile, offset: number): TypedArgument | undefined {
  const found = commandAt(file, offset);
  if (!found || offset <= found.span.end) return undefined;
  const words = file.text.slice(found.span.end, offset).trimStart().split(/\s+/);
  const typed = words.pop() ?? '';
  const rest = /^\S*/.exec(file.text.slice(offset))?.[0] ?? '';
  const span = { start: offset - typed.length, end: offset + rest.length };
  return { row: found.row, before: words, typed, span };
}

export function hoverOnCommand(file: TextFile, offset: number): { span: Span; markup: Markup } | undefined {
  const found = commandAt(file, offset);
  if (!found || !touches(found.span, offset)) return undefined;
  return { span: found.span, markup: describeCommand(found.row) };
}

/** What the command of the draft being written takes, until something is typed after it. */
export function commandHint(file: TextFile): { offset: number; label: string } | undefined {
  const found = commandAt(file);
  if (!found?.row.slash || found.given !== '') return undefined;
  return { offset: lineAround(file.text, found.span.end).end, label: found.row.slash };
}

function commandAt(
  file: TextFile,
  offset?: number,
): { row: SlashRow; span: Span; given: string } | undefined {
  const draft = draftAt(file, offset);
  const slash = slashCommandOf(draft.text);
  const row = slash && slashRow(slash.name);
  if (!row || isForAgent(file.path)) return undefined;
  return { row, span: spanAt(draft.span.start + slash.start, row.name.length + 1), given: slash.arguments };
}
