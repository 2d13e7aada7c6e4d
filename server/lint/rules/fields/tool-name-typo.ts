import { distance } from 'fastest-levenshtein';
import { spanAt } from '../../../syntax/span.ts';
import { readToolRules } from '../../../syntax/tool-rules.ts';
import { audienceOf } from '../../hosts/audience.ts';
import { offerToReplace, type Rule } from '../../rule.ts';
import { entryAt, exampleFields } from '../header/entries.ts';

/** Claude Code's commonest tools. The list need not be whole, as only near misses are reported. */
const TOOLS = [
  'Agent',
  'AskUserQuestion',
  'Bash',
  'Edit',
  'Glob',
  'Grep',
  'ListSkills',
  'MultiEdit',
  'NotebookEdit',
  'PowerShell',
  'Read',
  'Skill',
  'Task',
  'TodoWrite',
  'WebFetch',
  'WebSearch',
  'Write',
];

const sorted = (word: string): string => Array.from(word).sort().join('');

export const toolNameTypo: Rule = {
  id: 'tool-name-typo',
  level: 'warning',
  summary: 'A tool in `allowed-tools` or `disallowed-tools` is nearly a known one.',
  explanation:
    'Tool names are matched exactly, capitals included. A rule for `Webfetch` matches no tool, so the user is asked after all or, under `disallowed-tools`, the tool stays.\n\nCorrect the spelling. Unknown tools are fine, and so are lower-case names such as `bash`, which other agents use, except in a folder of Claude Code.',
  bad: exampleFields('allowed-tools: Read Webfetch'),
  good: exampleFields('allowed-tools: Read WebFetch'),
  *skill(skill, snapshot) {
    for (const key of ['allowed-tools', 'disallowed-tools']) {
      for (const { rule, span } of readToolRules(skill.text, entryAt(skill, key)?.value)) {
        const meant =
          rule && !TOOLS.includes(rule.tool) ? TOOLS.find((tool) => isSlipFor(rule.tool, tool)) : undefined;
        if (!rule || !meant) continue;
        const audience = audienceOf(snapshot, skill);
        const mayBeAnothers = /^[a-z_]+$/.test(rule.tool) && audience.length > 1;
        if (mayBeAnothers || !audience.includes('claude')) continue;
        const start = skill.text.indexOf(rule.tool, span.start);
        const word = start >= 0 && start < span.end ? spanAt(start, rule.tool.length) : undefined;
        const outcome = key === 'allowed-tools' ? 'still asks before it uses' : 'still offers';
        yield {
          span: word ?? span,
          message: `No tool is called \`${rule.tool}\`, so Claude Code ${outcome} \`${meant}\`.`,
          help: `Write \`${meant}\`.`,
          hosts: ['claude'],
          offers: word && [offerToReplace(`Change to \`${meant}\``, skill.file, word, meant)],
        };
      }
    }
  },
};

function isSlipFor(written: string, tool: string): boolean {
  const [word, known] = [written.toLowerCase().replace(/[-_]/g, ''), tool.toLowerCase()];
  if (word === known) return true;
  if (Math.abs(word.length - known.length) > 1) return false;
  const edits = distance(word, known);
  // One other letter makes another short word: `Ask`, `Hash`. Swapped or doubled letters do not.
  const hasSameLetters = sorted(word.replace(/(.)\1/g, '$1')) === sorted(known.replace(/(.)\1/g, '$1'));
  return (edits <= 2 && hasSameLetters) || (edits === 1 && known.length > 5);
}
