import { fieldOf } from '../syntax/header.ts';
import type { Skill } from '../syntax/skill.ts';
import { FILE_START, spanAt, textOf, type Span } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';
import type { YamlNode } from '../syntax/yaml.ts';

export interface Place {
  readonly file: TextFile;
  readonly span: Span;
}

/** A scalar's own characters, without its quotes or block marks. */
export function contentSpanOf(text: string, node: YamlNode): Span {
  if (node.kind !== 'scalar' || node.style === 'plain') return node.span;
  const value = String(node.value).trim();
  const position = textOf(text, node.span).indexOf(value, 1);
  return position < 0 ? node.span : spanAt(node.span.start + position, value.length);
}

/** The value of the `name` field, where there is one. */
export function nameSpanOf({ text, header }: Skill): Span | undefined {
  const value = fieldOf(header, 'name')?.value;
  return value && contentSpanOf(text, value);
}

/** Where a skill is declared. */
export function placeOfSkill(skill: Skill): Place {
  return { file: skill.file, span: nameSpanOf(skill) ?? FILE_START };
}
