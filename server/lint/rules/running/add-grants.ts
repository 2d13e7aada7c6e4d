import { fieldOf } from '../../../syntax/header.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { lineAround, lineEndOf, spanAt, textOf, type TextEdit } from '../../../syntax/span.ts';
import { quoteYaml } from '../../../syntax/yaml-repair.ts';

/** The edit that adds rules to `allowed-tools`, in the form that the field has. */
export function addGrants(skill: Skill, rules: readonly string[]): TextEdit {
  const { text, header, metadata } = skill;
  const entry = fieldOf(header, 'allowed-tools');
  const lineEnd = lineEndOf(text);
  if (!entry) {
    const closer = lineAround(text, header.bodyStart - 1);
    return { span: spanAt(closer.start, 0), text: `allowed-tools: ${valueOf(rules)}${lineEnd}` };
  }
  const last = entry.value.kind === 'list' ? entry.value.items.at(-1) : undefined;
  if (!last) {
    const { keySpan, value } = entry;
    const written = textOf(text, value.span).trimEnd();
    const end = written === '' ? text.indexOf(':', keySpan.end) + 1 : value.span.start + written.length;
    const all = [...metadata.allowedTools.map((each) => each.text), ...rules];
    return { span: { start: keySpan.end, end }, text: `: ${valueOf(all)}` };
  }
  if (text[entry.value.span.start] === '[')
    return { span: spanAt(last.span.end, 0), text: rules.map((rule) => `, ${quoteYaml(rule)}`).join('') };
  const indent = /^ */.exec(textOf(text, lineAround(text, entry.value.span.start)))?.[0];
  const items = rules.map((rule) => `${lineEnd}${indent}- ${scalarOf(rule)}`);
  return { span: spanAt(lineAround(text, last.span.end - 1).end, 0), text: items.join('') };
}

/** One string, as the Agent Skills format has it, unless a parenthesis inside a rule would split that wrongly. */
function valueOf(rules: readonly string[]): string {
  const hasInnerParenthesis = rules.some((rule) => /[()]/.test(rule.slice(rule.indexOf('(') + 1, -1)));
  return hasInnerParenthesis
    ? `[${rules.map((rule) => quoteYaml(rule)).join(', ')}]`
    : scalarOf(rules.join(' '));
}

function scalarOf(value: string): string {
  return /^\W|:\s|\s#|\n/.test(value) ? quoteYaml(value) : value;
}
