import path from 'node:path';
import { FIELDS } from '../../syntax/fields.ts';
import { isValidName } from '../../syntax/metadata.ts';
import type { Skill } from '../../syntax/skill.ts';
import { textOf } from '../../syntax/span.ts';
import { describeField } from '../describe.ts';
import { headerLineAt, type HeaderLine } from '../header-line.ts';
import { slotAt, type Slot } from '../header-terms.ts';
import { termCompletion, type Completion, type Completions } from './completions.ts';

export function completeHeader(skill: Skill, offset: number): Completions | undefined {
  const slot = slotAt(skill, offset);
  if (slot) return { span: slot.span, items: termsFor(skill, slot), isIncomplete: false };
  const line = headerLineAt(skill, offset);
  if (!line) return undefined;
  if (offset <= line.keySpan.end)
    return { span: line.keySpan, items: keys(skill, line), isIncomplete: false };
  if (!line.valueSpan) return undefined;
  const span = { start: Math.min(line.valueSpan.start, offset), end: line.valueSpan.end };
  const blank = skill.text[span.start - 1] === ':' ? ' ' : '';
  const items = valuesOf(skill, line.key).map((label): Completion => ({
    label,
    kind: 'value',
    insertText: blank + label,
  }));
  return items.length > 0 ? { span, items, isIncomplete: false } : undefined;
}

function termsFor({ text }: Skill, { span, holds, terms }: Slot): Completion[] {
  const needsColon = (holds === 'key' || holds === 'event') && text[span.end] !== ':';
  const colon = needsColon ? (holds === 'key' ? ': ' : ':') : '';
  return terms.map((term) => ({ ...termCompletion(holds, term), insertText: term.name + colon }));
}

function keys(skill: Skill, line: HeaderLine): Completion[] {
  const given = new Set(textOf(skill.text, skill.header.span).match(/^[\w-]+(?=:)/gm));
  return [...FIELDS]
    .filter(([key]) => key === line.key || !given.has(key))
    .map(([key, field]) => ({
      label: key,
      kind: 'key',
      insertText: line.valueSpan ? key : `${key}: `,
      documentation: () => describeField(key, field),
    }));
}

function valuesOf(skill: Skill, key: string): readonly string[] {
  return key === 'name' ? [path.basename(skill.folder)].filter(isValidName) : (FIELDS.get(key)?.values ?? []);
}
