import { placeholdersOf } from '../../syntax/body-placeholders.ts';
import { fieldOf } from '../../syntax/header.ts';
import type { Placeholder } from '../../syntax/placeholders.ts';
import type { Skill } from '../../syntax/skill.ts';
import { spanAt, textOf, type Span } from '../../syntax/span.ts';
import { stringOf } from '../../syntax/yaml.ts';
import { contentSpanOf } from '../place.ts';

/** One place where the name of a declared argument is written. */
export interface ArgumentUse {
  readonly kind: 'declaration' | 'hint' | 'placeholder';
  readonly name: string;
  /** The name alone. */
  readonly span: Span;
}

/** False for a `$1` that stays as it is whatever the arguments are, such as a price. */
export function isFilledIn({ metadata }: Skill, placeholder: Placeholder): boolean {
  return placeholder.form !== 'bare' || metadata.declaresArguments || !placeholder.looksLiteral;
}

export function argumentUsesOf(skill: Skill): ArgumentUse[] {
  const { text, header, metadata } = skill;
  if (metadata.argumentNames.length === 0) return [];
  const wordsIn = (kind: ArgumentUse['kind'], span: Span, word: RegExp): ArgumentUse[] =>
    [...textOf(text, span).matchAll(word)]
      .filter(([name]) => metadata.argumentNames.includes(name))
      .map(({ 0: name, index }) => ({ kind, name, span: spanAt(span.start + index, name.length) }));

  const declared = fieldOf(header, 'arguments')?.value;
  const hint = fieldOf(header, 'argument-hint')?.value;
  const items = declared?.kind === 'list' ? declared.items : declared ? [declared] : [];
  return [
    ...items.flatMap((item) =>
      stringOf(item) === undefined
        ? []
        : wordsIn('declaration', contentSpanOf(text, item), item === declared ? /\S+/g : /.+/g),
    ),
    ...(hint ? wordsIn('hint', hint.span, /[\p{L}\d_-]+/gu) : []),
    ...placeholdersOf(skill).flatMap((node): ArgumentUse[] =>
      node.form === 'named'
        ? [{ kind: 'placeholder', name: node.name, span: spanAt(node.span.start + 1, node.name.length) }]
        : [],
    ),
  ];
}
