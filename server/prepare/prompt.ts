import type { Role } from '../plan/plan.ts';
import type { HookContext } from './hooks/events.ts';

interface Block {
  readonly name: string;
  readonly role: Role;
  readonly address: string;
  readonly body: string;
}

const FRAMING_TAG =
  /<(?=\s{0,8}\/?\s{0,8}(?:system-reminder|hook-context|hook-event|user_action)(?![\w-]))/gi;

/** Keeps text from opening or closing one of our own blocks. */
export function escapeFraming(text: string): string {
  return text.replace(FRAMING_TAG, '&lt;');
}

/** A body as the model gets it. */
export function withSource({ address, body }: Pick<Block, 'address' | 'body'>): string {
  return joinBlocks(`Skill source: ${address}`, escapeFraming(body));
}

/** The attached skills, then the commands, or with none the user's message. */
export function layOutPrompt(
  attached: readonly Block[],
  commands: readonly Block[],
  message: string,
): string {
  const reminder = (block: Block): string =>
    `<system-reminder>\nThe host has attached \`$${block.name}\`. Follow it, and do not call Skill for it.\n\n${withSource(block)}\n</system-reminder>`;
  return joinBlocks(
    ...attached.map(reminder),
    ...(commands.length > 0 ? commands.map(withSource) : [escapeFraming(message)]),
  );
}

/** Empty where there is no context. */
export function hookContextBlock(context: readonly HookContext[]): string {
  const escape = (text: string): string =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const entries = context.map(
    ({ event, text }) => `<hook-event name="${event}">\n${escape(text)}\n</hook-event>\n`,
  );
  return entries.length > 0 ? `<hook-context>\n${entries.join('')}</hook-context>` : '';
}

export function joinBlocks(...blocks: string[]): string {
  return blocks.filter((block) => block !== '').join('\n\n');
}
