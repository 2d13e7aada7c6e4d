import type { Rule } from '../../rule.ts';
import { exampleFields, exampleHeader } from '../header/entries.ts';
import { isTemplate } from '../name/names.ts';
import { descriptionOf, isPlaceholder } from './descriptions.ts';

export const descriptionPlaceholder: Rule = {
  id: 'description-placeholder',
  level: 'warning',
  summary: 'The description is still the placeholder of a template.',
  explanation:
    'A model picks skills by their descriptions alone, so it has no reason to pick this one.\n\nSay what the skill does and when to use it. A skill in a folder called `template` or `templates` may keep its placeholders.',
  bad: exampleHeader('name: release', 'description: Replace with a description of the skill.'),
  good: exampleFields(),
  *skill(skill, snapshot) {
    const description = descriptionOf(skill);
    if (!description || !isPlaceholder(description.text) || isTemplate(snapshot, skill)) return;
    yield {
      span: description.span,
      message: 'The description is a placeholder, so no model can tell when to use the skill.',
      help: 'Say what the skill does and when to use it.',
    };
  },
};
