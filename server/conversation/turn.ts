import type { HookContext } from '../prepare/hooks/events.ts';
import { hookContextBlock, joinBlocks } from '../prepare/prompt.ts';
import { compactThread } from './compaction.ts';
import type { Message, ModelPolicy, Turn } from './engine.ts';
import type { Job } from './host.ts';
import { isStopped, Recorder, STOPPED, type TurnResult } from './recorder.ts';
import type { Invocation, RecordOf, SentDraft } from './records.ts';
import type { Scope } from './scope.ts';
import { catalogText, type Thread } from './thread.ts';
import { ToolCalls, type Forker } from './tool-calls.ts';
import { catalogUpdate, excerpt, modeUpdate } from './wording.ts';

export interface TurnRequest {
  readonly draft: SentDraft;
  readonly prompt: string;
  readonly invocations: readonly Invocation[];
  readonly scope: Scope;
  readonly policy: ModelPolicy;
  /** For the transcript. */
  readonly notices?: readonly string[];
  /** The queue entry that it takes. */
  readonly entry?: string;
}

/** Records the prompt, has the engine answer it, and records how that ended. `scope` is as the turn left it. */
export async function takeTurn(
  thread: Thread,
  job: Job,
  request: TurnRequest,
  fork: Forker,
): Promise<{ result: TurnResult; scope: Scope }> {
  const { journal, notices } = thread;
  const opened = await thread.sessionFor(job);
  if (job.signal.aborted) return { result: STOPPED, scope: request.scope };
  if (!opened.ok) return { result: opened, scope: request.scope };

  const recorder = new Recorder(journal, job.signal);
  const policy = {
    model: request.policy.model ?? job.preferences().model,
    effort: request.policy.effort ?? job.preferences().effort,
    agentMode: job.preferences().agentMode,
  };
  const turnJob = { ...job, signal: recorder.signal };
  const calls = new ToolCalls(thread, turnJob, recorder, { ...request, policy }, fork);
  let offered = thread.context;
  let carried: readonly HookContext[] = [];
  const takeNews = (): string => {
    const fresh = thread.context.filter((each) => !offered.includes(each));
    offered = thread.context;
    return joinBlocks(hookContextBlock(fresh), calls.takeNotices());
  };
  const record = promptRecord(thread, job, request, opened.session.id, calls.takeNotices());
  let hasCompacted = false;

  const turn: Turn = {
    prompt: joinBlocks(record.preface ?? '', record.prompt),
    policy,
    signal: recorder.signal,
    get tools() {
      return calls.offered;
    },
    async messages(): Promise<readonly Message[]> {
      const text = takeNews();
      if (text !== '') await recorder.record({ type: 'context', text });
      return journal.history.messages;
    },
    sent() {
      carried = [...carried, ...thread.context.filter((each) => offered.includes(each))];
      thread.context = thread.context.filter((each) => !offered.includes(each));
      thread.markInformed();
      notices.acknowledge();
    },
    text: (chunk) => recorder.text(chunk),
    respond: (made) => recorder.respond(made),
    usage: (usage) => recorder.addUsage(usage),
    callTool: (call) => calls.call(call),
    permit: (asked) => calls.permit(asked),
    toolStarted: (call) => calls.started(call),
    toolEnded: (id, result, paths) => calls.ended(id, result, paths),
    async compact() {
      if (hasCompacted || journal.history.earlier.length === 0) return false;
      hasCompacted = true;
      const compacted = await compactThread(thread, turnJob, calls.scope.hooks, 'auto');
      if (!compacted.ok && !recorder.signal.aborted) recorder.fail(compacted);
      return compacted.ok;
    },
  };

  await recorder.begin(record, request.notices);
  const end = recorder.signal.aborted ? STOPPED : await opened.session.send(turn);
  if (end.ok && end.notice) await calls.warn(end.notice);
  const result = await recorder.end(end, () => calls.settled());
  notices.withdraw();
  // The history drops what came with such a prompt, so the next one carries it again.
  if (journal.history.wasUnanswered) thread.context = [...carried, ...thread.context];
  if (!result.ok && !isStopped(result)) await thread.closeSession();
  return { result, scope: calls.scope };
}

function promptRecord(
  thread: Thread,
  { host, engine }: Job,
  { draft, prompt, invocations, entry }: TurnRequest,
  sessionId: string | undefined,
  notices: string,
): RecordOf<'prompt'> {
  const { history } = thread.journal;
  const fromExcerpt = !thread.isInformed && history.earlier.length > 0;
  const missed = fromExcerpt ? history.earlier : engine.isAgent ? history.unseen : [];
  const snapshot = host.modelSnapshot();
  const present =
    snapshot.settings.catalogUpdates === false ? history.start.catalog : catalogText(snapshot, engine);
  const catalog =
    present === (thread.isInformed ? history.catalog : history.start.catalog) ? undefined : present;
  const isFullAuto = history.preferences.mode === 'full-auto';
  const preface = joinBlocks(
    missed.length > 0 ? excerpt(missed) : '',
    catalog === undefined ? '' : catalogUpdate(catalog),
    isFullAuto === history.knowsOfFullAuto ? '' : modeUpdate(isFullAuto),
    hookContextBlock(thread.context),
    notices,
  );
  return {
    type: 'prompt',
    draft,
    prompt,
    preface: preface || undefined,
    invocations: [...invocations],
    catalog: thread.isInformed || present === history.catalog ? catalog : present,
    session: { engine: engine.id, id: sessionId, fromExcerpt: fromExcerpt || undefined },
    isFullAuto: isFullAuto || undefined,
    entry,
  };
}
