import { spanAt } from '../../../syntax/span.ts';
import { SCRIPT_FENCE } from '../../hosts/opencode.ts';
import { lenientText } from '../../hosts/parsers.ts';
import type { Rule } from '../../rule.ts';
import { EXAMPLE_PATH, exampleFields } from './entries.ts';

export const executableFrontmatter: Rule = {
  id: 'executable-frontmatter',
  level: 'error',
  summary: 'The header is JavaScript, which opencode runs.',
  explanation:
    'opencode evaluates a header that opens with `---js` or `---javascript` as soon as it starts in the project, without asking, and also when it only lists skills. Other agents find no header there. skillwright never evaluates one.\n\nWrite the header as YAML. If you did not write this file, read it before you start opencode.',
  bad: {
    [EXAMPLE_PATH]:
      '---js\n{ name: "release", description: "Notes for " + new Date() }\n---\n\nWrite the notes.\n',
  },
  good: exampleFields(),
  *skill(skill) {
    // A stray byte makes a file unreadable to us, but does not stop opencode.
    const fence = skill.header.state === 'absent' ? SCRIPT_FENCE.exec(lenientText(skill))?.[0] : undefined;
    if (fence === undefined) return;
    yield {
      span: spanAt(0, Math.min(fence.length, skill.text.length)),
      message:
        'opencode runs this header as JavaScript whenever it starts, without asking. Other agents find no header.',
      help: 'Write the header as YAML between two `---` lines.',
      hosts: ['opencode'],
    };
  },
};
