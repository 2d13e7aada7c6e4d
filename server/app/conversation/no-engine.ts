import * as z from 'zod';
import type { Failure } from '../../../shared/failure.ts';
import type { Submission } from '../../plan/planner.ts';
import type { CommandContext } from '../commands/context.ts';
import { prepareSubmission } from '../commands/prepare.ts';
import { promptReport } from '../commands/show-prompt.ts';
import { configurationPaths } from '../configuration.ts';
import { installedAgents, KNOWN_AGENTS } from '../programs.ts';
import { refreshSettings } from '../runtime.ts';
import { updateStored } from '../stored-json.ts';

/** With no engine, Send shows what it would have sent, and offers the agents that are installed. */
export async function showWithoutEngine(
  context: CommandContext,
  submission: Submission,
): Promise<{ ok: true } | Failure> {
  const { ui, screen } = context;
  const prepared = await prepareSubmission(context, submission);
  if (!prepared.ok) return prepared;
  for (const warning of prepared.warnings) ui.tell(warning, 'warning');
  if (screen?.kind === 'terminal') {
    screen.text(`${prepared.prompt}\n`);
    return (await offerAgents(context)) ?? { ok: true };
  }
  await ui.showReport(promptReport(prepared));
  // The question may stay open for good.
  void offerAgents(context).then((refusal) => refusal && ui.tell(refusal.error.message, 'error'));
  return { ok: true };
}

async function offerAgents({ workspace, ui }: CommandContext): Promise<Failure | undefined> {
  const { project, ports } = workspace;
  const file = configurationPaths(project, ports.environment).user;
  const found = installedAgents(workspace);
  const choices = found.map(([program]) => `Use ${program}`);
  const lead = 'No engine is set, so nothing was sent.';
  const message = `${lead} Send prompts to an agent from now on?`;
  const choice = found.length > 0 ? await ui.ask({ message, choices: ['Not now', ...choices] }) : undefined;
  const command = found[choices.indexOf(choice ?? '')];
  if (!command) {
    const example = JSON.stringify({ type: 'acp', command: found[0] ?? KNOWN_AGENTS[0] });
    const names = found.length > 0 ? ` Agents on PATH: ${found.map(([program]) => program).join(', ')}.` : '';
    if (choice === undefined) ui.tell(`${lead}${names} Set one in ${file}, such as "engine": ${example}`);
    return undefined;
  }
  // The settings may be a link into the user's dotfiles, which a rename would cut.
  const target = ports.disk.realPath(file) ?? file;
  const refusal = await updateStored(ports.writer, target, z.looseObject({}), (settings) => ({
    ...settings,
    engine: { type: 'acp', command },
  }));
  await refreshSettings(workspace);
  if (!refusal) ui.tell(`${command[0]} is now the engine, in ${file}. Send again.`);
  return refusal;
}
