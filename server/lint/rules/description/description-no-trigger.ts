import type { Rule } from '../../rule.ts';
import { entryAt, exampleFields, exampleHeader } from '../header/entries.ts';
import { descriptionOf, isPlaceholder } from './descriptions.ts';

const TRIGGER =
  /\b(?:when(?:ever)?|if|before|after|during|while|trigger\w*|activat\w+|invoke\w*|proactively|(?:use[ds]?|useful|ideal|best|perfect|apply|applies)(?: (?:this|it|skill|only))* (?:for|to|in|on|with|at))\b/i;
const ENGLISH = /\b(?:the|and|for|with|of|to|from|into)\b/;

export const descriptionNoTrigger: Rule = {
  id: 'description-no-trigger',
  level: 'off',
  summary: 'The description does not say when to use the skill.',
  explanation:
    'A model decides from the description whether a request calls for the skill. One that names the occasion gives it more to go on.\n\nAdd a sentence such as "Use when…". Only English descriptions of skills that the model may invoke are judged.',
  bad: exampleHeader('name: release', 'description: Writes the notes of a release.'),
  good: exampleFields(),
  *skill(skill) {
    const description =
      skill.metadata.modelInvocable && !entryAt(skill, 'when_to_use') ? descriptionOf(skill) : undefined;
    if (
      !description ||
      !ENGLISH.test(description.text) ||
      TRIGGER.test(description.text) ||
      isPlaceholder(description.text)
    )
      return;
    yield {
      span: description.span,
      message: 'The description does not say when to use the skill, so the model has to guess.',
      help: 'Add a sentence that starts with "Use when".',
    };
  },
};
