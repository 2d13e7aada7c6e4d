import { lineAround, textOf } from '../../../syntax/span.ts';
import type { Rule } from '../../rule.ts';
import { exampleFields, fixOrOffer, hasFields } from './entries.ts';
import { brokenHeader } from './outcome.ts';

export const yamlDuplicateKey: Rule = {
  id: 'yaml-duplicate-key',
  level: 'error',
  summary: 'A key is given twice.',
  explanation:
    'YAML allows a key once in each map. Most agents drop a skill that repeats one, and Gemini CLI takes the last value. It is often what a merge leaves behind.\n\nKeep one of the two. The fix removes a repeat that says the same as the first.',
  bad: exampleFields('license: MIT', 'license: ISC'),
  good: exampleFields('license: MIT'),
  *skill(skill, snapshot) {
    const { text, file } = skill;
    for (const { first, repeat } of hasFields(skill) ? skill.header.loaded.duplicateKeys : []) {
      const { start } = lineAround(text, repeat.keySpan.start);
      const end = text.indexOf('\n', Math.max(repeat.value.span.end - 1, repeat.keySpan.end)) + 1;
      const isAlone =
        text.slice(start, repeat.keySpan.start).trim() === '' &&
        text.slice(repeat.value.span.end, end).trim() === '';
      const isSame = textOf(text, first.value.span).trim() === textOf(text, repeat.value.span).trim();
      const removal = { title: 'Remove the repeat', edits: [{ span: { start, end }, text: '' }] };
      yield {
        span: repeat.keySpan,
        ...brokenHeader(snapshot, skill, `\`${repeat.key}\` is given twice`, 'duplicate-key'),
        help: isSame ? undefined : 'Keep one of the two values.',
        related: [{ file, span: first.keySpan, message: 'First given here' }],
        ...(isAlone && fixOrOffer(skill, removal, isSame && !repeat.value.anchor)),
      };
    }
  },
};
