import { FILE_START, spanAt } from '../../../syntax/span.ts';
import { audienceOf, hostsDo, hostsDropping, soDropped } from '../../hosts/audience.ts';
import { lenientText, utf16Of } from '../../hosts/parsers.ts';
import type { Rule } from '../../rule.ts';
import { EXAMPLE_PATH, exampleFields } from '../header/entries.ts';

const HELP = 'Save the file as UTF-8.';

export const fileEncoding: Rule = {
  id: 'file-encoding',
  level: 'error',
  summary: 'The file is not UTF-8 text with LF or CRLF line ends.',
  explanation:
    'Of the agents, only Gemini CLI reads UTF-16, which is what `>` writes in Windows PowerShell. One Latin-1 byte anywhere makes Codex drop the skill, and the others show `�` for it. A lone carriage return, as in the example, ends no line for most of them.\n\nSave the file as UTF-8.',
  bad: { [EXAMPLE_PATH]: (exampleFields()[EXAMPLE_PATH] ?? '').replaceAll('\n', '\r') },
  good: exampleFields(),
  *skill(skill, snapshot) {
    const { fault } = skill.file;
    const hasZeros = skill.header.state === 'absent' && isWide(skill.text);
    if (fault?.kind !== 'encoding' && !hasZeros && !hasOldMacLineEnds(skill.text)) return;
    const hosts = hostsDropping(snapshot, skill, 'file', 'fence');
    const text = lenientText(skill);
    if (isWide(text) || (fault?.kind === 'encoding' && utf16Of(fault.bytes))) {
      const width = text.includes('\0\0\0') ? 32 : 16;
      yield {
        span: FILE_START,
        message: `The file is UTF-${width}, not UTF-8${soDropped(hosts)}`,
        help: HELP,
        hosts,
      };
    } else if (fault) {
      const line = text.slice(0, text.indexOf('\uFFFD')).split('\n').length;
      const others = audienceOf(snapshot, skill).filter((id) => id !== 'claude' && !hosts.includes(id));
      const garbled = others.length > 0 ? ` ${hostsDo(others, 'garble', 'the character')}.` : '';
      const message = `Line ${line} has a byte that is not UTF-8, as in a Latin-1 file${soDropped(hosts)}${garbled}`;
      yield { span: FILE_START, message, help: HELP, hosts };
    } else {
      const edits = Array.from(text.matchAll(/\r(?!\n)/g), ({ index }) => ({
        span: spanAt(index, 1),
        text: '\n',
      }));
      const message = `The lines end in a lone carriage return${soDropped(hosts)}`;
      yield { span: spanAt(0, 3), message, hosts, fix: { title: 'End the lines with LF', edits } };
    }
  },
};

/** Whether this rule explains why a readable file seems to have no header. */
export function isMisencoded(text: string): boolean {
  return hasOldMacLineEnds(text) || isWide(text);
}

function hasOldMacLineEnds(text: string): boolean {
  return /^---[ \t]*\r(?!\n)/.test(text);
}

/** UTF-16 without a byte order mark passes for UTF-8 with a zero after each letter. */
function isWide(text: string): boolean {
  return text.slice(0, 8).split('\0').length > 3;
}
