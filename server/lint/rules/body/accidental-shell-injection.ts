import { listHosts, type HostId } from '../../../../shared/hosts.ts';
import type { Fence } from '../../../syntax/markdown.ts';
import { memoize } from '../../../syntax/memo.ts';
import { markdownAround } from '../../../syntax/prose.ts';
import { maskSecrets } from '../../../syntax/secrets.ts';
import { spanAt, spanHolding, textOf } from '../../../syntax/span.ts';
import { audienceOf } from '../../hosts/audience.ts';
import { exampleSkill, type Rule } from '../../rule.ts';

const RUNNING_HOSTS: readonly HostId[] = ['opencode', 'claude'];
const INJECTION = /!`(?<=(?:^|\s)..)([^`]{1,2000})`/g;
const SHOWN_LENGTH = 60;

export const accidentalShellInjection: Rule = {
  id: 'accidental-shell-injection',
  level: 'error',
  summary: 'Text in a code span or fence is run as a shell command.',
  explanation:
    'Claude Code runs whatever stands between ``!` `` and the next backtick, where a blank or the start of a line comes before the `!`. opencode does so when the skill is called as `/name`, without asking. Neither looks at Markdown, so a code span or fence does not protect an example, and a code span that ends in ` !` turns the prose after it into a command.\n\nReword the text, or move the example to a bundled file, which is never run.\n\n`println!` and `#REF!` are safe. A fence that holds nothing but such commands is taken to be meant.',
  bad: {
    'skills/billing/SKILL.md': exampleSkill('billing', 'Mark late ones `LATE !` and paid ones `DONE`.'),
  },
  good: {
    'skills/billing/SKILL.md': exampleSkill('billing', 'Mark late ones `LATE!` and paid ones `DONE`.'),
  },
  *body(page, snapshot) {
    const { file, skill } = page;
    if (!file.text.includes('!`')) return;
    const isMeant = memoize((fence: Fence) => holdsOnlyCommands(file.text, fence));
    const hosts = audienceOf(snapshot, skill).filter((host) => RUNNING_HOSTS.includes(host));
    for (const { index, 0: whole, 1: command = '' } of file.text.matchAll(INJECTION)) {
      if (index < page.start || hosts.length === 0) continue;
      const code = spanHolding(markdownAround(page, index).code, index);
      if (!code || (code.kind === 'fence' && isMeant(code))) continue;
      const words = maskSecrets(command).trim().replace(/\s+/g, ' ');
      if (words === '') continue;
      const shown = words.length > SHOWN_LENGTH ? `${words.slice(0, SHOWN_LENGTH)}…` : words;
      const endsSpan = code.end === index + 2;
      const cause = endsSpan
        ? 'a blank, `!` and a backtick start a command'
        : `a ${code.kind === 'fence' ? 'fence' : 'code span'} does not stop that`;
      yield {
        span: spanAt(index, whole.length),
        message: `${listHosts(hosts)} will run \`${shown}\` in a shell: ${cause}.`,
        help: endsSpan
          ? 'Reword it so that the code span does not end in a blank and `!`.'
          : 'Move the example to a bundled file. If it is meant to run, take it out of the code.',
        hosts,
      };
    }
  },
};

/** Authors fence a command so that its output arrives fenced. */
function holdsOnlyCommands(text: string, { info, content }: Fence): boolean {
  if (/^(?:markdown|mdx?)\b/.test(info)) return false;
  return textOf(text, content)
    .split('\n')
    .every((line) => /^(?:!`[^`]+`)?$/.test(line.trim()));
}
