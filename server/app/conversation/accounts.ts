// /tokens and /usage.
import { formatCount } from '../../../shared/count.ts';
import type { Failure } from '../../../shared/failure.ts';
import { estimateTokens, type Context } from '../../conversation/budget.ts';
import type { Engine } from '../../conversation/engine.ts';
import { catalogText, instructionsWith } from '../../conversation/thread.ts';
import { paragraph, strong } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import type { Workspace } from '../workspace.ts';
import { showCockpit } from './cockpit.ts';
import { deskOf } from './desk.ts';
import { toolsIn } from './tools.ts';

export function tokens(context: CommandContext): Promise<{ ok: true } | Failure> {
  return showCockpit(context, (engine) => tokensReport(context.workspace, engine));
}

export function usage(context: CommandContext): Promise<{ ok: true } | Failure> {
  return showCockpit(context, () => usageReport(context));
}

function tokensReport(workspace: Workspace, engine: Engine | undefined): Report {
  const history = deskOf(workspace).conversation?.history;
  const catalog = history?.start.catalog ?? catalogText(workspace.savedSnapshot(), engine);
  const messages = history?.messages ?? [];
  const from = (role: string): Partial<Context> => ({
    messages: messages.filter((each) => each.role === role),
  });
  const parts = Object.entries<Partial<Context>>({
    'Instructions and catalog': { instructions: instructionsWith(catalog) },
    'Tool definitions': { tools: toolsIn(workspace) },
    'Prompts, with their skills': from('user'),
    Replies: from('assistant'),
    'Tool results': from('tool'),
  }).map(([part, held]) => ({
    part,
    count: estimateTokens({ instructions: '', tools: [], messages: [], ...held }),
  }));
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  const window = engine?.contextTokens ?? history?.usage.contextTokens;
  const used = history?.usage.usedTokens;
  const share = window ? `, ${Math.ceil((total / window) * 100)}% of a window of ${formatCount(window)}` : '';
  const notes = [
    `${history ? 'The next request carries' : 'A new conversation starts with'} about ${formatCount(total)} tokens${share}.`,
    engine?.isAgent && `That leaves out the instructions, tools and tool results of ${engine.name} itself.`,
    used !== undefined && `The engine counted ${formatCount(used)} at its last reply.`,
  ];
  const rows = [
    ...parts.map(({ part, count }) => ({ cells: [part, formatCount(count)] })),
    { cells: [strong('In all'), formatCount(total)] },
  ];
  const reductions = [
    { title: 'Compact the conversation', command: 'compact' },
    { title: 'Clear the conversation', command: 'clear' },
  ];
  return {
    name: 'tokens',
    title: 'Context',
    sections: [
      { markup: notes.filter((note) => note !== false && note !== undefined).map((note) => paragraph(note)) },
      { columns: ['Part', 'Tokens, at 4 bytes each'], rows },
    ],
    actions: [{ title: 'Refresh', command: 'tokens' }, ...(messages.length > 0 ? reductions : [])],
    refresh: () => tokensReport(workspace, engine),
  };
}

function usageReport({ workspace, screen }: CommandContext): Report {
  const { conversation } = deskOf(workspace);
  const { inputTokens, outputTokens, usedTokens, contextTokens } = conversation?.history.usage ?? {};
  const rows = Object.entries({
    'Input, over all turns': inputTokens,
    'Output, over all turns': outputTokens,
    'In the context at the last reply': usedTokens,
    'Context window': contextTokens,
  }).flatMap(([what, count]) => (count === undefined ? [] : { cells: [what, formatCount(count)] }));
  const lead = !conversation
    ? `No conversation is open.${screen?.kind === 'terminal' ? ' Add --resume for the last one.' : ''}`
    : rows.length > 0
      ? `As the engine reported them for conversation ${conversation.id}, without its forks and summaries.`
      : 'The engine has reported no tokens for this conversation.';
  return {
    name: 'usage',
    title: 'Usage',
    sections: [
      { markup: [paragraph(lead)] },
      ...(rows.length > 0 ? [{ columns: ['What', 'Tokens'], rows }] : []),
      { markup: [paragraph("The engine does not report your account's quota. Your provider shows it.")] },
    ],
    actions: [{ title: 'Refresh', command: 'usage' }],
  };
}
