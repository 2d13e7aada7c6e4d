import { FIELDS } from '../syntax/fields.ts';
import type { Markup } from '../syntax/markup.ts';
import { touches, type Span } from '../syntax/span.ts';
import { attachmentAt } from './attachment-at.ts';
import type { Cursor } from './cursor.ts';
import { describeField, describeSkill } from './describe.ts';
import { headerLineAt } from './header-line.ts';

export interface Hover {
  readonly span: Span;
  readonly markup: Markup;
}

export function hover(cursor: Cursor): Hover | undefined {
  return hoverOnKey(cursor) ?? hoverOnAttachment(cursor);
}

function hoverOnKey({ document, offset }: Cursor): Hover | undefined {
  const line = document.kind === 'skill' ? headerLineAt(document.skill, offset) : undefined;
  const field = line && touches(line.keySpan, offset) && FIELDS.get(line.key);
  return field ? { span: line.keySpan, markup: describeField(line.key, field) } : undefined;
}

function hoverOnAttachment(cursor: Cursor): Hover | undefined {
  const attachment = attachmentAt(cursor);
  if (!attachment?.target) return undefined;
  return { span: attachment.declaration.nameSpan, markup: describeSkill(cursor.snapshot, attachment.target) };
}
