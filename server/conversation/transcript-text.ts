// Written by hand, not as a tree: a reply is Markdown already and arrives line by line, and a log can be long.
import type { ToolCall } from './engine.ts';
import type { Invocation, LogRecord, RecordOf } from './records.ts';

export const TRANSCRIPT_NAME = 'transcript.md';
export const FORKS_FOLDER = 'forks';

const RESULT_LINES = 20;
const LINE_CHARACTERS = 200;

const ENDINGS = {
  stopped: 'Stopped.',
  failed: 'Failed.',
  interrupted: 'Interrupted: the process ended during this turn.',
} as const;

/** What a record adds to the transcript, in whole lines. */
export function transcriptText(record: LogRecord): string {
  return plainLines(
    blocksOf(record)
      .map((block) => `${block}\n\n`)
      .join(''),
  );
}

/** Editors count a lone carriage return as a line, and a terminal would obey an escape. */
export function plainLines(text: string): string {
  return text.replace(/\r\n|[^\t\n -~\xA0-\uFFFF]/g, (mark) => (mark[0] === '\r' ? '\n' : '\uFFFD'));
}

/** `Bash: git status`, on one short line. */
export function describeCall({ name, input, title }: Omit<ToolCall, 'id'> & { title?: string }): string {
  const values = typeof input === 'object' && input !== null ? Object.values(input) : [input];
  const detail = title ?? values.filter((value) => typeof value === 'string').join(' ');
  return clipped((detail && detail !== name ? `${name}: ${detail}` : name).replace(/\s+/g, ' '));
}

function blocksOf(record: LogRecord): string[] {
  switch (record.type) {
    case 'start':
      return [`# Conversation ${record.id}`, note(`Project: ${record.project}`)];
    case 'prompt':
      return promptBlocks(record);
    case 'reply':
      return record.text.trim() ? [withClosedFence(record.text)] : [];
    case 'call':
      return [note(describeCall(record))];
    case 'result':
      if (record.invocations) return skillBlocks(record.invocations);
      return [...(record.isError ? [note('The call failed.')] : []), fenced(headOf(record.text))];
    case 'fork':
      return [
        `${note(`Fork, as ${record.role}:`)} [its transcript](${FORKS_FOLDER}/${record.id}/${TRANSCRIPT_NAME})`,
      ];
    case 'notice':
      return [note(record.text)];
    case 'end':
      return record.outcome === 'done' ? [] : [note(`${ENDINGS[record.outcome]} ${record.message ?? ''}`)];
    case 'compacted':
      return [note('The earlier turns were compacted.'), ...(record.summary ? [fenced(record.summary)] : [])];
    case 'preferences': {
      const { agentMode, mode, model, effort } = record.chosen;
      const chosen = Object.entries({ mode: agentMode ?? mode, model, effort }).filter(
        ([, value]) => value !== undefined,
      );
      return [
        note(
          chosen.length > 0
            ? `Now with ${chosen.map((each) => each.join(' ')).join(', ')}.`
            : 'Now as in the settings.',
        ),
      ];
    }
    case 'cleared':
      return ['---', note('Cleared: the model remembers nothing above this line.')];
    default:
      return [];
  }
}

function promptBlocks({ draft, prompt, invocations, session }: RecordOf<'prompt'>): string[] {
  const attached = invocations.filter(({ role }) => role !== 'command');
  // Framing tags inside a body are escaped, so the first closing tag ends the block.
  const own = attached.reduce(
    (rest) => rest.replace(/^<system-reminder>[^]*?<\/system-reminder>\n*/, ''),
    prompt,
  );
  return [
    '## You',
    fenced(draft.text),
    ...(attached.length > 0 ? ['### Attached skills', ...skillBlocks(attached)] : []),
    ...(own === plainLines(draft.text).trim() ? [] : ['### Prompt', fenced(own)]),
    ...(session?.fromExcerpt
      ? [note('This engine continues from an excerpt of the conversation so far.')]
      : []),
    '## Reply',
  ];
}

function skillBlocks(invocations: readonly Invocation[]): string[] {
  return invocations.flatMap(({ name, body }) => [`#### ${escaped(name)}`, fenced(body)]);
}

function note(text: string): string {
  return `> ${escaped(text.trim().replace(/\s+/g, ' '))}`;
}

/** Backticks stay, as our messages use them. What they can enclose is only ever shown as code. */
function escaped(text: string): string {
  return text.replace(/[\\[\]<*]/g, '\\$&');
}

function fenced(text: string): string {
  let length = 3;
  for (const run of text.match(/`{3,}/g) ?? []) length = Math.max(length, run.length + 1);
  const fence = '`'.repeat(length);
  return `${fence}text\n${text}${text.endsWith('\n') ? '' : '\n'}${fence}`;
}

function headOf(text: string): string {
  const lines = text.trimEnd().split('\n', RESULT_LINES + 1);
  if (lines.length > RESULT_LINES) lines[RESULT_LINES] = '[The rest is in the log.]';
  return lines.map(clipped).join('\n');
}

function clipped(line: string): string {
  return line.length > LINE_CHARACTERS ? `${line.slice(0, LINE_CHARACTERS).toWellFormed()}…` : line;
}

/** A reply that ends inside a code block would swallow the turns after it. */
function withClosedFence(text: string): string {
  const whole = text.replace(/\r?\n$/, '');
  if (!/```|~~~/.test(text)) return whole;
  let open: string | undefined;
  for (const [, fence = '', rest = ''] of text.matchAll(/^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)$/gm)) {
    if (open === undefined) open = fence;
    else if (fence.startsWith(open) && rest.trim() === '') open = undefined;
  }
  return open === undefined ? whole : `${whole}\n${open}`;
}
