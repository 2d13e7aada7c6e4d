import path from 'node:path';
import { fieldOf } from '../../../syntax/header.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { lineAround, textOf, type Span, type TextEdit } from '../../../syntax/span.ts';
import { quoteYaml } from '../../../syntax/yaml-repair.ts';
import { isNull, type YamlEntry } from '../../../syntax/yaml.ts';
import type { Example, Finding, Fix } from '../../rule.ts';

/** Whether the fields can be judged. Where they cannot, another rule names the cause. */
export function hasFields(skill: Skill): boolean {
  const { state, loaded } = skill.header;
  if (isLoose(skill)) return false;
  return (
    state === 'closed' && loaded.errors.length === 0 && (loaded.root.kind === 'map' || isNull(loaded.root))
  );
}

/** Whether it is a file such as `review.md` that has strayed into a skills folder. */
export function isLoose(skill: Skill): boolean {
  return skill.loadFault === 'file-name' && path.basename(skill.path).toLowerCase() !== 'skill.md';
}

/** A top-level entry of a header that can be judged. */
export function entryAt(skill: Skill, key: string): YamlEntry | undefined {
  return hasFields(skill) ? fieldOf(skill.header, key) : undefined;
}

/** An entry's value where that stands on the key's line, else its key. */
export function markOf({ text }: Skill, { keySpan, value: { span } }: YamlEntry): Span {
  const isOnLine = keySpan.end <= span.start && span.end <= lineAround(text, keySpan.start).end;
  return isOnLine && span.end > span.start ? span : keySpan;
}

/** Where a finding on a skill's name goes. */
export function nameMarkOf(skill: Skill): Span {
  const entry = fieldOf(skill.header, 'name');
  return entry ? markOf(skill, entry) : skill.header.opener;
}

export function quotingFix({ text }: Skill, span: Span, value: string = textOf(text, span)): Fix {
  return { title: 'Put the value in quotes', edits: [{ span, text: quoteYaml(value) }] };
}

/** A change as a fix where it has one reading, and otherwise as an offer. */
export function fixOrOffer(
  { file }: Skill,
  { title, edits }: { title: string; edits: readonly TextEdit[] },
  isSafe: boolean,
): Pick<Finding, 'fix' | 'offers'> {
  return isSafe
    ? { fix: { title, edits } }
    : { offers: [{ title, changes: [{ kind: 'edit', file, edits }] }] };
}

/** The end of a long text, for a message. */
export function tailOf(text: string): string {
  return text.length > 48 ? `…${text.slice(-40).replace(/^\S*\s|^[\uDC00-\uDFFF]/, '')}` : text;
}

export const EXAMPLE_PATH = 'skills/release/SKILL.md';
export const EXAMPLE_DESCRIPTION = 'description: Writes release notes. Use when a version is tagged.';

/** An example of one skill, in a folder called `release`, with exactly these header lines. */
export function exampleHeader(...lines: string[]): Example {
  return { [EXAMPLE_PATH]: `---\n${lines.join('\n')}\n---\n\nWrite the notes.\n` };
}

/** The same with a sound name and description before these lines. */
export function exampleFields(...lines: string[]): Example {
  return exampleHeader('name: release', EXAMPLE_DESCRIPTION, ...lines);
}
