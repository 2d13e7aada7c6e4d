import type { SlashInput } from '../../../shared/commands/command.ts';
import { SLASH_ROWS, slashRow, usageOf, type SlashRow } from '../../../shared/commands/slash.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import { wordCompletions, type Completion } from '../../ide/completion/completions.ts';
import { code, paragraph, ticked } from '../../syntax/markup.ts';
import type { Report, ReportAction } from '../../syntax/report.ts';
import type { CommandContext } from './context.ts';

const USAGE_WIDTH = 48;

export async function help(
  { ui }: CommandContext,
  { arguments: given }: SlashInput,
): Promise<{ ok: true } | Failure> {
  const name = given?.replace(/^\//, '');
  const row = name ? slashRow(name) : undefined;
  if (name && !row) return failure('unknown-command', `There is no command /${name}. /help lists them.`);
  await ui.showReport(row ? commandReport(row) : commandsReport());
  return { ok: true };
}

export function helpCandidates(_workspace: unknown, before: readonly string[]): Completion[] {
  if (before.length > 0) return [];
  return wordCompletions(Object.fromEntries(SLASH_ROWS.map(({ name, title }) => [name, title])));
}

function commandsReport(): Report {
  const rows = SLASH_ROWS.map((row) => ({
    cells: [code(`/${row.name}`), row.title, row.slash ? code(briefly(row.slash)) : ''],
    actions: [
      ...toRun(row),
      { title: `Explain /${row.name}`, command: 'help', input: { arguments: row.name } },
    ],
  }));
  const notes = [
    'For more on one, write `/help COMMAND`. To start a prompt with a slash, write `\\/`.',
    'A skill is invoked with a dollar, as in `$review src`. Inside a sentence, `$review` attaches it.',
  ];
  return {
    name: 'help',
    title: 'Commands',
    sections: [
      { columns: ['Command', 'Does', 'Arguments'], rows },
      { markup: notes.map((note) => paragraph(...ticked(note))) },
    ],
    actions: [{ title: 'Open composer', command: 'compose' }],
  };
}

function commandReport(row: SlashRow): Report {
  return {
    name: 'help',
    title: row.title,
    sections: [{ markup: [paragraph(code(usageOf(row))), paragraph(...ticked(row.summary))] }],
    actions: [...toRun(row), { title: 'List all commands', command: 'help' }],
  };
}

/** A bar in a table's cell would have to be escaped. */
function briefly(usage: string): string {
  const listed = usage.replaceAll(' | ', ', ');
  return listed.length > USAGE_WIDTH ? `${listed.slice(0, listed.lastIndexOf(' ', USAGE_WIDTH))} …` : listed;
}

/** Nothing for a command that needs arguments. */
function toRun({ name, slash }: SlashRow): ReportAction[] {
  return slash === '' || slash.startsWith('[') ? [{ title: `Run /${name}`, command: name }] : [];
}
