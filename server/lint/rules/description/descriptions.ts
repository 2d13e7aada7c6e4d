import type { Skill } from '../../../syntax/skill.ts';
import type { Span } from '../../../syntax/span.ts';
import { stringOf } from '../../../syntax/yaml.ts';
import { entryAt, markOf } from '../header/entries.ts';

/** The `description` field, where it is text and not blank. */
export function descriptionOf(skill: Skill): { text: string; span: Span; valueSpan: Span } | undefined {
  const entry = entryAt(skill, 'description');
  const text = stringOf(entry?.value)?.trim();
  return entry && text ? { text, span: markOf(skill, entry), valueSpan: entry.value.span } : undefined;
}

const PLACEHOLDER =
  /^[[(<]?(?:TODO|TBD|FIXME|XXX)(?:[.!)>]*$|\s*[:–—-]|\])|^(?:<[^<>]*>|\{\{[^{}]*\}\}|\[[^[\]]*\]|[!-/:-@|~…]*)$/;
const STOCK_PHRASE =
  /^[[(<]?(?:(?:todo|tbd|placeholder|none|n\/a|description|(?:my |a )?(?:new )?skill(?: description)?|no description(?: provided| available)?|(?:your |skill )?description (?:goes )?here)[.\])>]*$|lorem ipsum|replace (?:this )?with (?:an? |the |your )?(?:\w+ )?description|(?:an? )?(?:brief |short |clear |one-line )?description of (?:what )?(?:this|the|your) skill|what (?:this|the) skill does\b|describe what (?:this|the|your) skill)/i;

export function isPlaceholder(description: string): boolean {
  return description.length < 300 && (PLACEHOLDER.test(description) || STOCK_PHRASE.test(description));
}
