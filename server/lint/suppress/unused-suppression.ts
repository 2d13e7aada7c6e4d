import { nearestName } from '../../catalog/nearest-name.ts';
import { lineAround, type Span } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { exampleSkill, offerToReplace, type Finding, type Rule } from '../rule.ts';
import { DIRECTIVE_PREFIX, DIRECTIVES, MOST_SUPPRESSIONS, type Suppression } from './comments.ts';

const SILENCE = '<!-- skillwright-disable-next-line attachment-missing -->';

/** It has no check of its own, as it judges by what the other rules found. */
export const unusedSuppression: Rule = {
  id: 'unused-suppression',
  level: 'warning',
  summary: 'A `skillwright-disable` comment silences nothing.',
  explanation:
    'A comment that has outlived its finding hides the next real one in that place. One with a misspelt rule or directive never had an effect.\n\nRemove or correct it. A comment for a rule that is switched off is left alone.',
  bad: { 'skills/release/SKILL.md': exampleSkill('release', `${SILENCE}\nWrite the notes.`) },
  good: {
    'skills/release/SKILL.md': exampleSkill('release', `${SILENCE}\nWrite the notes as !$house-style says.`),
  },
};

/** A rule that needs the index is `waiting` until that is there. */
export type RuleState = 'applied' | 'off' | 'waiting';

/** `silenced` holds the rules whose findings this comment has silenced. */
export function* findUnused(
  file: TextFile,
  comment: Suppression,
  silenced: ReadonlySet<string>,
  states: ReadonlyMap<string, RuleState>,
): Generator<Finding> {
  const { span, rules, reach } = comment;
  if (!reach) {
    const known = DIRECTIVES.map((directive) => `\`${DIRECTIVE_PREFIX}${directive}\``).join(', ');
    yield { span, message: 'This is no known directive, so it has no effect.', help: `Use one of ${known}.` };
    return;
  }
  for (const { id, span: idSpan } of rules) {
    if (states.has(id)) continue;
    const nearest = nearestName(id, states.keys());
    yield {
      span: idSpan,
      message: `No rule is called \`${id}\`, so this silences nothing.`,
      help: nearest ? `Did you mean \`${nearest}\`?` : 'A reason goes after ` -- `.',
      offers: nearest ? [offerToReplace(`Change to \`${nearest}\``, file, idSpan, nearest)] : [],
    };
    // The words from here on are a reason, and one finding says so.
    if (!nearest) break;
  }
  const idle = rules.filter(({ id }) => states.get(id) === 'applied' && !silenced.has(id));
  const isWaiting = rules.length === 0 && [...states.values()].includes('waiting');
  if (silenced.size === 0 && idle.length === rules.length && !isWaiting) {
    const title = 'Remove the comment';
    const edit = { span: removalOf(file.text, span), text: '' };
    // A comment in the body is part of the prompt, which `--fix` never changes.
    const wayOut =
      comment.syntax === 'yaml'
        ? { fix: { title, edits: [edit] } }
        : { offers: [offerToReplace(title, file, edit.span, '')] };
    yield { span, message: 'This comment silences nothing.', help: 'Remove it.', ...wayOut };
    return;
  }
  for (const { id, span: idSpan } of idle) {
    yield { span: idSpan, message: `\`${id}\` finds nothing here.`, help: 'Remove it from the comment.' };
  }
}

export function describeExcess({ span }: Suppression): Finding {
  return {
    span,
    message: `This comment and those after it are not read: a file may have ${MOST_SUPPRESSIONS}, each naming as many rules.`,
    help: `Use \`${DIRECTIVE_PREFIX}disable-file\`, or the baseline.`,
  };
}

/** The comment with the blanks before it, and with its line where it stands alone. */
function removalOf(text: string, comment: Span): Span {
  const { start } = lineAround(text, comment.start);
  const before = text.slice(start, comment.start);
  const after = text.slice(comment.end, lineAround(text, comment.end).end);
  if (after.trim() !== '') return comment;
  if (/^[\s>]*$/.test(before)) return { start, end: text.indexOf('\n', comment.end) + 1 || text.length };
  return { start: start + before.trimEnd().length, end: comment.end };
}
