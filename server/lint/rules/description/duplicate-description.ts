import type { Rule } from '../../rule.ts';
import { EXAMPLE_DESCRIPTION, exampleFields, exampleHeader, EXAMPLE_PATH } from '../header/entries.ts';
import { declaredNameOf, isTemplate, twinsBy } from '../name/names.ts';
import { descriptionOf, isPlaceholder } from './descriptions.ts';

const twinsOf = twinsBy(({ metadata }) => metadata.description);

const hotfix = (description: string): Record<string, string> => ({
  'skills/hotfix/SKILL.md': exampleHeader('name: hotfix', description)[EXAMPLE_PATH] ?? '',
});

export const duplicateDescription: Rule = {
  id: 'duplicate-description',
  level: 'warning',
  summary: 'Two skills that are installed together have the same description.',
  explanation:
    'A model picks skills by their descriptions, so it cannot tell these apart. Usually one is a copy whose header was never edited.\n\nSay in each what sets it apart, or delete the copy. Skills that only the user may invoke are not compared.',
  bad: { ...exampleFields(), ...hotfix(EXAMPLE_DESCRIPTION) },
  good: {
    ...exampleFields(),
    ...hotfix('description: Patches the last version. Use when it has a serious bug.'),
  },
  needsIndex: true,
  *skill(skill, snapshot) {
    const name = declaredNameOf(skill);
    const others = twinsOf(snapshot, skill).filter(
      (other) => other.metadata.modelInvocable && declaredNameOf(other) !== name,
    );
    const description = others[0] && skill.metadata.modelInvocable ? descriptionOf(skill) : undefined;
    if (!others[0] || !description || isPlaceholder(description.text) || isTemplate(snapshot, skill)) return;
    yield {
      span: description.span,
      message: `\`${declaredNameOf(others[0])}\` has the same description, so a model cannot tell which of the two to use.`,
      help: 'Say what sets this skill apart, or delete the copy.',
      related: others.map((other) => ({
        file: other.file,
        span: descriptionOf(other)?.span ?? other.header.opener,
        message: 'Has the same description',
      })),
    };
  },
};
