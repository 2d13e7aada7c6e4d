import { readComposer } from '../../../plan/composer.ts';
import { includesSource } from '../../../plan/stack.ts';
import { exampleSkill, type Rule } from '../../rule.ts';

const audit = { '.agents/skills/audit/SKILL.md': exampleSkill('audit', 'Look for faults.', 'context: fork') };

export const forkAsInstruction: Rule = {
  id: 'fork-as-instruction',
  level: 'warning',
  summary: 'A draft names a fork skill where it starts no fork.',
  explanation:
    'A skill with `context: fork` runs in a child of its own only as the first word of a draft. Anywhere else its text joins this conversation as an instruction, without its arguments, agent, model or hooks.\n\nMove it to the front.',
  bad: { ...audit, 'ask.compose.md': 'Please $audit src\n' },
  good: { ...audit, 'ask.compose.md': '$audit src\n' },
  needsIndex: true,
  *composer(file, snapshot) {
    const { mentions, stack, inFile } = readComposer(snapshot, file);
    for (const { state, skill, name, span } of mentions) {
      if (state !== 'available' || skill.metadata.context !== 'fork') continue;
      if (includesSource(stack.commands, skill)) continue;
      yield {
        span: inFile(span),
        message: `\`${name}\` starts no fork here: it is attached as an instruction.`,
        help: 'It forks only as the first word of the draft.',
      };
    }
  },
};
