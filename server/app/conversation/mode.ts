// /mode and /edits.
import type { SlashInput } from '../../../shared/commands/command.ts';
import type { Mode } from '../../../shared/engine-settings.ts';
import type { Failure } from '../../../shared/failure.ts';
import { code, paragraph, ticked } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { usageFailure } from '../commands/slash.ts';
import type { Workspace } from '../workspace.ts';
import { deskOf } from './desk.ts';
import { showCockpit } from './cockpit.ts';
import { accepted, type Accepted } from './submit.ts';

/** What each allows without asking. */
export const MODES: Readonly<Record<Mode, string>> = {
  ask: "Only what a skill's allowed-tools grants",
  edits: "That, and an agent's edits inside the project",
  'full-auto': 'Everything that no deny rule forbids',
};

export function modeIn(workspace: Workspace): Mode {
  return (
    deskOf(workspace).conversation?.history.preferences.mode ?? workspace.configuration.settings.mode ?? 'ask'
  );
}

export async function mode(
  context: CommandContext,
  { arguments: given }: SlashInput,
): Promise<Accepted | Failure> {
  if (!given) return showCockpit(context, () => modeReport(context.workspace));
  return Object.hasOwn(MODES, given) ? setMode(context, () => given as Mode) : usageFailure('mode');
}

export function edits(context: CommandContext): Promise<Accepted | Failure> {
  return setMode(context, (present) => (present === 'edits' ? 'ask' : 'edits'));
}

async function setMode(
  context: CommandContext,
  choose: (present: Mode) => Mode,
): Promise<(Accepted & { mode: Mode }) | Failure> {
  const { workspace, ui, screen } = context;
  const seat = await deskOf(workspace).seat(context);
  if (!seat.ok) return seat;
  const chosen = choose(modeIn(workspace));
  const refusal = await seat.conversation.prefer({ mode: chosen });
  if (refusal) return refusal;
  const until = screen?.kind === 'editor' ? 'the conversation is closed' : 'this command ends';
  ui.tell(`The mode is ${chosen}${chosen === 'full-auto' ? ` until ${until}` : ''}.`);
  return { ...accepted(seat.conversation), mode: chosen };
}

function modeReport(workspace: Workspace): Report {
  const present = modeIn(workspace);
  const rows = Object.entries(MODES).map(([name, allowed]) => ({
    cells: [code(name), name === present ? 'in use' : '', allowed],
    actions: name === present ? [] : [{ title: `Use ${name}`, command: 'mode', input: { arguments: name } }],
  }));
  const note = '`/mode MODE` sets it for this conversation. A resume keeps it, unless it is `full-auto`.';
  return {
    name: 'mode',
    title: 'Permission mode',
    sections: [
      { columns: ['Mode', 'State', 'Allowed without asking'], rows },
      { markup: [paragraph(...ticked(note))] },
    ],
    refresh: () => modeReport(workspace),
  };
}
