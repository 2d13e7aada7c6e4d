import type { Skill } from '../../../syntax/skill.ts';
import { lineAround, spanAt, textOf, type Span } from '../../../syntax/span.ts';
import { isNull, stringOf, type YamlEntry } from '../../../syntax/yaml.ts';
import { audienceOf } from '../../hosts/audience.ts';
import type { Rule } from '../../rule.ts';
import { exampleHeader, fixOrOffer, hasFields, tailOf } from './entries.ts';
import { quoteYaml } from '../../../syntax/yaml-repair.ts';

const PROSE_KEYS = new Set(['description', 'when_to_use', 'argument-hint', 'compatibility']);
const NOTE =
  /^#+\s*(?:TODO|FIXME|NOTE|XXX|noqa|nosec|pragma|yamllint|cspell|codespell|prettier|skillwright|required|optional)\b/i;

export const yamlCommentTruncation: Rule = {
  id: 'yaml-comment-truncation',
  level: 'error',
  summary: 'A `#` cuts an unquoted value short.',
  explanation:
    'In YAML, a `#` after a blank starts a comment. Every agent reads `Fixes issue #12 and more` as `Fixes issue`, and none says so. The model then picks the skill by half a description.\n\nPut the value in quotes. `C#` is safe, and so is a comment after a finished sentence.',
  bad: exampleHeader('name: release', 'description: Use when posting release notes to the #releases room.'),
  good: exampleHeader(
    'name: release',
    'description: "Use when posting release notes to the #releases room."',
  ),
  *skill(skill, snapshot) {
    for (const entry of hasFields(skill) ? skill.header.entries : []) {
      const span = PROSE_KEYS.has(entry.key) ? cutPartOf(skill, entry) : undefined;
      if (!span) continue;
      const kept = stringOf(entry.value) ?? textOf(skill.text, entry.value.span);
      const whole = { start: kept === '' ? span.start : entry.value.span.start, end: span.end };
      const source = textOf(skill.text, whole);
      // Inside double quotes, line breaks fold as they did before.
      const quoted = source.includes('\n') ? `"${source.replace(/["\\]/g, '\\$&')}"` : quoteYaml(source);
      const change = { title: 'Put the value in quotes', edits: [{ span: whole, text: quoted }] };
      const left = kept === '' ? 'is empty' : `ends at “${tailOf(kept)}”`;
      yield {
        span,
        message: `YAML takes this for a comment, so the \`${entry.key}\` that agents read ${left}.`,
        hosts: audienceOf(snapshot, skill),
        ...fixOrOffer(skill, change, /^#+[^\s#]/.test(textOf(skill.text, span))),
      };
    }
  },
};

/** The comment after a value, where it reads as the rest of the sentence. */
export function cutPartOf({ text }: Skill, { key, keySpan, value }: YamlEntry): Span | undefined {
  if (value.kind !== 'scalar' || value.style !== 'plain' || value.span.end < keySpan.end) return undefined;
  const end =
    isNull(value) && value.span.start === value.span.end
      ? text.indexOf(':', keySpan.end) + 1
      : value.span.end;
  const [, gap, comment] = /^([ \t]+)(#.*\S)/.exec(text.slice(end, lineAround(text, end).end)) ?? [];
  if (gap === undefined || comment === undefined) return isNull(value) ? undefined : cutLineAfter(text, end);
  if (NOTE.test(comment)) return undefined;
  const isMidSentence = gap === ' ' && key !== 'argument-hint' && !/[.!?。):]/.test(text[end - 1] ?? '');
  if (/^#+\s/.test(comment) && !isMidSentence) return undefined;
  return { start: end + gap.length, end: end + gap.length + comment.length };
}

/** A wrapped value whose last line happens to start with `#general` or `#12`. */
function cutLineAfter(text: string, end: number): Span | undefined {
  const [, gap, comment] = /^([ \t]*\r?\n[ \t]+)(#[^\s#].*\S|#\w)/.exec(text.slice(end, end + 1100)) ?? [];
  if (gap === undefined || comment === undefined || NOTE.test(comment)) return undefined;
  return /[.!?。]/.test(text[end - 1] ?? '') ? undefined : spanAt(end + gap.length, comment.length);
}
