import { SLASH_NAMES } from '../../../../shared/commands/slash-names.ts';
import { isForAgent, meantByCommand } from '../../../plan/slash.ts';
import { draftAt } from '../../../syntax/drafts.ts';
import { slashCommandOf } from '../../../syntax/slash.ts';
import { spanAt } from '../../../syntax/span.ts';
import { offerToReplace, type Rule } from '../../rule.ts';

export const unknownCommand: Rule = {
  id: 'unknown-command',
  level: 'error',
  summary: 'A draft starts with a `/word` that is no command.',
  explanation:
    'A `/`, a lower-case word and then a blank or the end make a command, and Send refuses one that it does not know. A skill is invoked with `$`, not `/`.\n\nCorrect the name, or write `\\/` to send the slash as text. `/help` lists the commands.',
  bad: { 'ask.compose.md': '/compcat the decisions\n' },
  good: { 'ask.compose.md': '/compact the decisions\n', 'other.compose.md': '/etc/hosts is wrong\n' },
  needsIndex: true,
  *composer(file, { catalog }) {
    const draft = draftAt(file);
    const slash = slashCommandOf(draft.text);
    if (!slash || SLASH_NAMES.includes(slash.name) || isForAgent(file.path)) return;
    const typed = `/${slash.name}`;
    const span = spanAt(draft.span.start + slash.start, typed.length);
    const meant = meantByCommand(slash.name, catalog);
    yield {
      span,
      message: `There is no command \`${typed}\`, so this draft cannot be sent.`,
      help: meant ? `Did you mean \`${meant}\`?` : `To send it as text, write \`\\${typed}\`.`,
      offers: [
        ...(meant ? [offerToReplace(`Change to \`${meant}\``, file, span, meant)] : []),
        offerToReplace('Escape the slash', file, span, `\\${typed}`),
      ],
    };
  },
};
