import type { Skill } from '../syntax/skill.ts';
import { lineAround, spanAt, textOf, type Span } from '../syntax/span.ts';

export interface HeaderLine {
  readonly key: string;
  readonly keySpan: Span;
  /** Absent until the colon has been typed. */
  readonly valueSpan?: Span;
}

export function isInHeader({ header }: Skill, offset: number): boolean {
  const { state, span, opener } = header;
  if (state === 'absent' || offset <= opener.end) return false;
  return state === 'unclosed' ? offset <= span.end : offset < span.end;
}

/** The top-level header line at the cursor. It is read from the text, as YAML that is being typed has no tree. */
export function headerLineAt(skill: Skill, offset: number): HeaderLine | undefined {
  if (!isInHeader(skill, offset)) return undefined;
  const line = lineAround(skill.text, offset);
  const match = /^([\w-]*)(?:(:[ \t]*)|$)/.exec(textOf(skill.text, line));
  if (!match) return undefined;
  const [lead, key = '', colon] = match;
  const valueSpan = colon === undefined ? undefined : { start: line.start + lead.length, end: line.end };
  return { key, keySpan: spanAt(line.start, key.length), valueSpan };
}
