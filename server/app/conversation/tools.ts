import type { SlashInput } from '../../../shared/commands/command.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import type { Engine, ToolDefinition } from '../../conversation/engine.ts';
import { toolsOfEngine } from '../../conversation/thread.ts';
import { wordCompletions, type Completion } from '../../ide/completion/completions.ts';
import { formatRule } from '../../permissions/decide.ts';
import { NOBODY } from '../../prepare/user-interface.ts';
import { code, paragraph, ticked } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { usageFailure, wordsOf } from '../commands/slash.ts';
import { configurationPaths } from '../configuration.ts';
import { openRuntime, userPermissions } from '../runtime.ts';
import type { Workspace } from '../workspace.ts';
import { showCockpit } from './cockpit.ts';
import { modeIn } from './mode.ts';

/** Our tools, as the engine of the settings gets them. */
export function toolsIn(workspace: Workspace): ToolDefinition[] {
  const isAgent = workspace.configuration.settings.engine?.type === 'acp';
  return toolsOfEngine({ isAgent }, () => openRuntime({ workspace, ui: NOBODY }));
}

export async function tools(context: CommandContext, input: SlashInput): Promise<{ ok: true } | Failure> {
  const { workspace, ui } = context;
  const [verb = 'list', name, ...rest] = wordsOf(input);
  if (verb === 'list' && name === undefined)
    return showCockpit(context, (engine) => toolsReport(workspace, engine));
  if (verb !== 'help' || name === undefined || rest.length > 0) return usageFailure('tools');
  const tool = toolsIn(workspace).find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (!tool) return failure('invalid-input', `There is no tool ${name}. /tools lists them.`);
  await ui.showReport(toolReport(tool));
  return { ok: true };
}

export function toolsCandidates(workspace: Workspace, before: readonly string[]): Completion[] {
  if (before.length === 0) return wordCompletions({ list: 'List the tools', help: 'Explain a tool' });
  if (before.join(' ') !== 'help') return [];
  return toolsIn(workspace).map((tool) => ({ label: tool.name, kind: 'tool', detail: purposeOf(tool) }));
}

function toolsReport(workspace: Workspace, engine: Engine | undefined): Report {
  const mode = modeIn(workspace);
  const { deny } = userPermissions(workspace);
  const approvalOf = (name: string): string => {
    const rules = deny.filter(({ tool }) => tool === name);
    if (rules.some(({ specifier }) => specifier === undefined)) return 'denied';
    const usual = name === 'Bash' && mode !== 'full-auto' ? 'asks' : 'allowed';
    return rules.length > 0 ? `${usual}, some denied` : usual;
  };
  const rows = toolsIn(workspace).map((tool) => ({
    cells: [code(tool.name), approvalOf(tool.name), purposeOf(tool)],
    actions: [{ title: `Explain ${tool.name}`, command: 'tools', input: { arguments: `help ${tool.name}` } }],
  }));
  const path = configurationPaths(workspace.project, workspace.ports.environment).user;
  const denied = deny.map((rule) => ({
    cells: [code(formatRule(rule))],
    actions: [{ title: 'Open your settings', command: 'open', input: { path } }],
  }));
  const lead = `The mode is \`${mode}\`. A skill's \`allowed-tools\` can allow more for its turn.`;
  const aside = engine?.isAgent
    ? `${engine.name} also has tools of its own. The mode and deny rules hold only for the calls that it asks about.`
    : !engine && 'No engine is set. An agent would bring a shell of its own in place of Bash.';
  return {
    name: 'tools',
    title: 'Tools',
    sections: [
      { markup: [paragraph(...ticked(lead))] },
      { columns: ['Tool', 'Approval', 'Does'], rows },
      { markup: aside ? [paragraph(aside)] : [] },
      ...(denied.length > 0 ? [{ columns: ['Denied in every mode'], rows: denied }] : []),
    ],
    actions: [{ title: 'Choose the mode', command: 'mode' }],
    refresh: () => toolsReport(workspace, engine),
  };
}

function toolReport({ name, description, inputSchema }: ToolDefinition): Report {
  const { properties, required = [] } = inputSchema as {
    properties: Record<string, { description?: string }>;
    required?: string[];
  };
  const rows = Object.entries(properties).map(([key, { description: meaning = '' }]) => ({
    cells: [code(key), required.includes(key) ? 'yes' : 'no', meaning],
  }));
  return {
    name: 'tools',
    title: name,
    sections: [{ markup: [paragraph(description)] }, { columns: ['Input', 'Required', 'Meaning'], rows }],
    actions: [{ title: 'List all tools', command: 'tools' }],
  };
}

/** The first clause of what the model is told. */
function purposeOf({ description }: ToolDefinition): string {
  return description.replace(/[.,;] [^]*/, '');
}
