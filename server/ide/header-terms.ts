import type { Skill } from '../syntax/skill.ts';
import { lineAround, textOf, type Span } from '../syntax/span.ts';
import { isInHeader } from './header-line.ts';
import type { Term } from './terms.ts';
import {
  HOOK_EVENT_TERMS,
  HOOK_GROUP_KEYS,
  HOOK_HANDLER_KEYS,
  HOOK_TYPES,
  PRIMITIVES,
  TOOLS,
} from './vocabulary.ts';

/** A word inside a field's value, and the terms that may stand there. */
export interface Slot {
  readonly span: Span;
  readonly holds: 'key' | 'tool' | 'event' | 'value';
  readonly terms: readonly Term[];
}

/** Indent and any dash, then a key with its colon if they are there. */
const LINE = /^( *(?:- +)?)(?:([\w-]+):(?= |$))?/;

export function slotAt(skill: Skill, offset: number): Slot | undefined {
  if (!isInHeader(skill, offset)) return undefined;
  const { text } = skill;
  const line = lineAround(text, offset);
  const before = text.slice(line.start, offset);
  const [lead = '', , key] = LINE.exec(before) ?? [];
  const value = before.slice(lead.length);
  const keys = [...keysAbove(skill, line), ...(key ? [key] : [])];
  const typed = /\w*$/.exec(before.slice(-100))?.[0] ?? '';
  const rest = /^\w*/.exec(text.slice(offset, line.end))?.[0] ?? '';
  const slot = (holds: Slot['holds'], terms: readonly Term[]): Slot => ({
    span: { start: offset - typed.length, end: offset + rest.length },
    holds,
    terms,
  });

  const [field, event = '', ...inner] = keys;
  // Not in a rule's parentheses, nor in a comment.
  if (value.lastIndexOf('(') > value.lastIndexOf(')') || /(?:^|\s)#/.test(value)) return undefined;
  if (field === 'allowed-tools' || field === 'disallowed-tools') return slot('tool', TOOLS);
  if (field === 'ptc-primitives') return slot('tool', PRIMITIVES);
  if (field !== 'hooks') return undefined;
  if (key === 'matcher') return /Tool|Permission/.test(event) ? slot('tool', TOOLS) : undefined;
  if (key === 'type') return slot('value', HOOK_TYPES);
  if (key || value !== typed) return undefined;
  if (event === '') return slot('event', HOOK_EVENT_TERMS);
  if (inner.length === 0) return slot('key', HOOK_GROUP_KEYS);
  return inner.join() === 'hooks' ? slot('key', HOOK_HANDLER_KEYS) : undefined;
}

export function headerTermAt(skill: Skill, offset: number): { span: Span; term: Term } | undefined {
  const slot = slotAt(skill, offset);
  const term = slot?.terms.find(({ name }) => name === textOf(skill.text, slot.span));
  return slot && term && { span: slot.span, term };
}

/** The keys that a line lies under, outermost first. They are read from the indents, as YAML being typed has no tree. */
function keysAbove({ text, header }: Skill, line: Span): string[] {
  const keys: string[] = [];
  let column = LINE.exec(textOf(text, line))?.[1]?.length ?? 0;
  for (const above of text.slice(header.span.start, line.start).split(/\r?\n/).toReversed()) {
    const [, indent = '', key] = LINE.exec(above) ?? [];
    if (key === undefined || indent.length >= column) continue;
    keys.unshift(key);
    column = indent.length;
  }
  return keys;
}
