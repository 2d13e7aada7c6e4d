import { failure, type Failure } from '../../shared/failure.ts';
import type { HookLayer } from '../prepare/hooks/layers.ts';
import { joinBlocks } from '../prepare/prompt.ts';
import type { Job } from './host.ts';
import { STOPPED } from './recorder.ts';
import { fireHooks } from './scope.ts';
import type { Thread } from './thread.ts';

/** Replaces the turns that have ended with a summary. The prefix, with its catalog, stays as it is. */
export async function compactThread(
  thread: Thread,
  job: Job,
  hooks: readonly HookLayer[],
  trigger: 'manual' | 'auto',
  focus = '',
): Promise<{ ok: true } | Failure> {
  const { journal } = thread;
  const { earlier } = journal.history;
  if (earlier.length === 0) return failure('nothing-to-compact', 'There is nothing to compact.');
  const runtime = thread.runtimeFor(job);
  const fields = { trigger, custom_instructions: focus };
  const before = await fireHooks(runtime, hooks, { name: 'PreCompact', target: trigger, fields });
  if (before.decision === 'block')
    return failure('hook-blocked', `A hook blocked compaction: ${before.reason}`);

  const opened = await thread.sessionFor(job);
  if (!opened.ok) return opened;
  const compacted = await opened.session.compact({
    messages: earlier,
    focus: joinBlocks(focus, ...before.context.map(({ text }) => text)),
    signal: job.signal,
  });
  if (job.signal.aborted) return STOPPED;
  if (!compacted.ok) return compacted;
  const refusal = await journal.append({ type: 'compacted', summary: compacted.summary });
  if (refusal) return refusal;

  await fireHooks(runtime, hooks, { name: 'PostCompact', target: trigger, fields: { trigger } });
  await startSession(thread, job, hooks, 'compact');
  return { ok: true };
}

/** Fires SessionStart. What its hooks add goes out with the next request. */
export async function startSession(
  thread: Thread,
  job: Job,
  hooks: readonly HookLayer[],
  source: 'startup' | 'resume' | 'clear' | 'compact',
): Promise<void> {
  const event = { name: 'SessionStart', target: source, fields: { source } } as const;
  thread.context = [...thread.context, ...(await fireHooks(thread.runtimeFor(job), hooks, event)).context];
}
