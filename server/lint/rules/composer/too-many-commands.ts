import { LIMITS } from '../../../../shared/limits.ts';
import { readComposer } from '../../../plan/composer.ts';
import { spanAt } from '../../../syntax/span.ts';
import { exampleSkill, offerToReplace, type Example, type Rule } from '../../rule.ts';

const NAMES = ['one', 'two', 'three', 'four', 'five', 'six', 'seven'];

function example(draft: string): Example {
  const skills = NAMES.map((name) => [`.agents/skills/${name}/SKILL.md`, exampleSkill(name, 'Do it.')]);
  return { 'ask.compose.md': draft, ...Object.fromEntries(skills) };
}

export const tooManyCommands: Rule = {
  id: 'too-many-commands',
  level: 'warning',
  summary: 'A draft leads with a seventh skill.',
  explanation:
    'At most six commands stack. A seventh starts their arguments, and is attached as an instruction: it gets no arguments, grants or hooks.\n\nRemove one, or write `--` before the seventh to say that this is meant.',
  bad: example('$one $two $three $four $five $six $seven src\n'),
  good: example('$one $two $three $four $five $six -- $seven src\n'),
  needsIndex: true,
  *composer(file, snapshot) {
    const { stack, inFile } = readComposer(snapshot, file);
    if (stack.refused?.reason !== 'stack-full') return;
    const span = inFile(stack.refused.mention.span);
    yield {
      span,
      message: `At most ${LIMITS.stackedCommands} commands stack, so \`${stack.refused.mention.name}\` is only an instruction, and gets no arguments.`,
      offers: [offerToReplace('End the commands here with `--`', file, spanAt(span.start, 0), '-- ')],
    };
  },
};
