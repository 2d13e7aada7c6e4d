// /mode and /edits.
import type { SlashInput } from '../../../shared/commands/command.ts';
import type { Mode } from '../../../shared/engine-settings.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import { wordCompletions, type Completion } from '../../ide/completion/completions.ts';
import { code, paragraph, ticked } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { usageFailure } from '../commands/slash.ts';
import type { Workspace } from '../workspace.ts';
import { showCockpit } from './cockpit.ts';
import { deskOf } from './desk.ts';
import { engineOf } from './host.ts';
import { askEngine } from './model.ts';
import { accepted, type Accepted } from './submit.ts';

/** The only mode of an agent's own that can be chosen. Its others would have it stop asking us. */
const PLAN = 'plan';

type Choice = Mode | typeof PLAN;

/** What each allows without asking. */
const MODES: Readonly<Record<Mode, string>> = {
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
  if (given === PLAN) return (await refusalToPlan(context)) ?? setMode(context, () => PLAN);
  return Object.hasOwn(MODES, given) ? setMode(context, () => given as Mode) : usageFailure('mode');
}

export function edits(context: CommandContext): Promise<Accepted | Failure> {
  return setMode(context, (present) => (present === 'edits' ? 'ask' : 'edits'));
}

export function modeCandidates(workspace: Workspace, before: readonly string[]): Completion[] {
  return before.length === 0 ? wordCompletions(choicesIn(workspace)) : [];
}

function hasAgent({ configuration }: Workspace): boolean {
  return configuration.settings.engine?.type === 'acp';
}

function choicesIn(workspace: Workspace): Readonly<Record<string, string>> {
  return hasAgent(workspace) ? { ...MODES, [PLAN]: "As ask, in the agent's own plan mode" } : MODES;
}

async function refusalToPlan(context: CommandContext): Promise<Failure | undefined> {
  const found = await engineOf(context);
  if (!found.ok) return found;
  if (!found.engine.isAgent) return failure('unsupported-policy', 'Only an agent can have a plan mode.');
  const offer = await askEngine(context, found.engine, { agentMode: PLAN });
  return offer.ok ? undefined : offer;
}

async function setMode(
  context: CommandContext,
  choose: (present: Mode) => Choice,
): Promise<(Accepted & { mode: Choice }) | Failure> {
  const { workspace, ui, screen } = context;
  const seat = await deskOf(workspace).seat(context);
  if (!seat.ok) return seat;
  const chosen = choose(modeIn(workspace));
  const refusal = await seat.conversation.prefer(
    chosen === PLAN ? { mode: 'ask', agentMode: PLAN } : { mode: chosen, agentMode: undefined },
  );
  if (refusal) return refusal;
  const until = screen?.kind === 'editor' ? 'the conversation is closed' : 'this command ends';
  ui.tell(`The mode is ${chosen}${chosen === 'full-auto' ? ` until ${until}` : ''}.`);
  return { ...accepted(seat.conversation), mode: chosen };
}

function modeReport(workspace: Workspace): Report {
  const { agentMode } = deskOf(workspace).conversation?.history.preferences ?? {};
  const present = (hasAgent(workspace) && agentMode) || modeIn(workspace);
  const rows = Object.entries(choicesIn(workspace)).map(([name, allowed]) => ({
    cells: [code(name), name === present ? 'in use' : '', allowed],
    actions: name === present ? [] : [{ title: `Use ${name}`, command: 'mode', input: { arguments: name } }],
  }));
  const note = 'To set it for this conversation, write `/mode MODE`. A resume keeps any but `full-auto`.';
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
