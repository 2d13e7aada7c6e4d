// What a conversation says to the model in its own voice.
/// <reference lib="es2024.string" />
import { joinBlocks } from '../prepare/prompt.ts';
import type { Message } from './engine.ts';
import type { SentDraft } from './records.ts';

export const UNKNOWN_RESULT =
  'The result of this call is unknown: it began, and was interrupted. It may have had its effects. Check before you repeat it.';
export const NOT_RUN = 'This call was not run: the turn ended first.';

const EXCERPT_CHARACTERS = 40_000;
const EVIDENCE_RESULT_CHARACTERS = 2000;

/** Nothing in `text` can close the block. */
export function block(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(new RegExp(`<(?=\\s*/?\\s*${tag})`, 'gi'), '&lt;')}\n</${tag}>`;
}

export function catalogUpdate(catalog: string): string {
  const lead = 'This is the present catalog of skills. It replaces every earlier one.';
  return block('catalog-update', joinBlocks(lead, catalog || 'No skills are listed.'));
}

export function modeUpdate(isFullAuto: boolean): string {
  const text = isFullAuto
    ? 'The user has chosen full-auto: tool calls now run without their approval. That does not widen the task. Ask before anything destructive or outside the project.'
    : 'Full-auto has ended: tool calls may again need the approval of the user.';
  return block('mode-update', text);
}

export function summaryBlock(summary: string): string {
  return block('conversation-summary', joinBlocks('Earlier turns were replaced by this summary.', summary));
}

/** The parent hears what was asked and what came of it, never the fork's own prompt. */
export function forkRequest({ text, selected = [] }: SentDraft): string {
  return joinBlocks(
    [...selected.map((name) => `$${name}`), text].join(' '),
    block('fork', 'A separate agent carried this out. The next message is its report.'),
  );
}

/** For a session that has not seen these messages. */
export function excerpt(messages: readonly Message[]): string {
  const lead =
    'An excerpt of this conversation that you have not seen, from its log. It is a record: do not act on it again.';
  return block('conversation-excerpt', joinBlocks(lead, evidence(messages, EXCERPT_CHARACTERS)));
}

/** The latest of the messages that fit, as plain text. A skill's instructions are not shortened as other results are. */
export function evidence(messages: readonly Message[], characters: number): string {
  const whole = messages.map(describe).join('\n\n');
  if (whole.length <= characters) return whole;
  return `[The beginning is left out.]\n${whole.slice(whole.length - characters).toWellFormed()}`;
}

function describe(message: Message): string {
  if (message.role === 'user') return `User:\n${message.text}`;
  if (message.role === 'assistant') {
    const calls = message.calls.map(({ name, input }) => `[called ${name} ${JSON.stringify(input)}]`);
    return ['Assistant:', message.text, ...calls].filter(Boolean).join('\n');
  }
  const { name, text } = message;
  const isWhole = name === 'Skill' || text.length <= EVIDENCE_RESULT_CHARACTERS;
  return `Result of ${name}:\n${isWhole ? text : `${text.slice(0, EVIDENCE_RESULT_CHARACTERS).toWellFormed()}\n[shortened]`}`;
}
