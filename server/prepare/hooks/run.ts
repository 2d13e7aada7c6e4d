import { messageOf } from '../../../shared/failure.ts';
import { decide } from '../../permissions/decide.ts';
import { matchesHook, type Hook } from '../../syntax/hooks.ts';
import { isObject } from '../../syntax/json.ts';
import { runElisp } from '../elisp.ts';
import { bashCommand, describeFailedRun, type RunResult } from '../processes.ts';
import type { Runtime } from '../runtime.ts';
import { POWERS, type HookContext, type HookEvent, type HookOutcome } from './events.ts';
import { shownPath, type HookLayer } from './layers.ts';
import { readReply, type Reply } from './reply.ts';

const STREAM_CHARACTERS = 65_536;

/** Runs the matching handlers one after another. It never rejects; a cancelled gate blocks. */
export async function runHooks(
  runtime: Runtime,
  layers: readonly HookLayer[],
  event: HookEvent,
): Promise<HookOutcome> {
  const { decisions = [], addsContext, rewrites } = POWERS[event.name];
  const fields = { ...event.fields };
  const outcome = {
    fields,
    context: [] as HookContext[],
    messages: [] as string[],
    warnings: [] as string[],
  };
  let verdict: Pick<HookOutcome, 'decision' | 'reason'> = {};
  const nameOf = (layer: HookLayer): string =>
    `${event.name} hook in ${shownPath(runtime.snapshot, layer.path)}`;
  const warnOfSkip = (layer: HookLayer): void => {
    outcome.warnings.push(`The ${nameOf(layer)} did not run: its matcher is too complex to decide.`);
  };
  for (const [layer, hook] of handlersOf(layers, event, warnOfSkip)) {
    const name = nameOf(layer);
    let reply = await runHandler(runtime, layer, hook, fields);
    if (typeof reply === 'string') {
      const sentence = `The ${name} ${reply}`;
      const isClosed = decisions.includes('block') && (hook.failClosed || runtime.signal?.aborted);
      if (!isClosed) outcome.warnings.push(sentence);
      reply = isClosed ? { decision: 'block', reason: sentence } : {};
    }
    if (reply.message) outcome.messages.push(reply.message);
    if (reply.context && addsContext) outcome.context.push({ event: event.name, text: reply.context });

    const { decision, reason } = reply;
    if (decision && !decisions.includes(decision)) {
      if (decision === 'block' && reason) outcome.messages.push(reason);
    } else if (decision === 'block')
      return { ...outcome, decision, reason: reason ?? `The ${name} gave no reason` };
    else if (decision === 'ask' || (decision && verdict.decision !== 'ask')) verdict = { decision, reason };

    const rewrite = rewriteOf(reply, event);
    if (rewrite?.fault) outcome.warnings.push(`The rewrite by the ${name} is ignored: ${rewrite.fault}.`);
    else if (rewrite && rewrites) fields[rewrites] = rewrite.value;
  }
  return { ...outcome, ...verdict };
}

export function handlersOf(
  layers: readonly HookLayer[],
  { name, target = '' }: HookEvent,
  onSkip?: (layer: HookLayer) => void,
): (readonly [HookLayer, Hook])[] {
  return layers.flatMap((layer) =>
    layer.hooks
      .filter((hook) => {
        const isMatch = hook.event === name && matchesHook(hook.matcher, target);
        if (isMatch === undefined && !hook.failClosed) onSkip?.(layer);
        return isMatch ?? hook.failClosed;
      })
      .map((hook) => [layer, hook] as const),
  );
}

function rewriteOf(
  reply: Reply,
  { name, mustKeep = '' }: HookEvent,
): { value?: unknown; fault?: string } | undefined {
  const { rewrites } = POWERS[name];
  const given = rewrites === 'prompt' || rewrites === 'tool_input' ? reply.updatedInput : reply.updatedResult;
  if (rewrites === undefined || given === undefined) return undefined;
  if (rewrites === 'tool_input') return isObject(given) ? { value: given } : { fault: 'it is not an object' };
  if (rewrites !== 'prompt') return { value: typeof given === 'string' ? given : JSON.stringify(given) };
  const value = isObject(given) ? given.prompt : given;
  if (typeof value !== 'string') return { fault: 'it is not a string' };
  return value.includes(mustKeep) ? { value } : { fault: 'it does not contain the whole prepared prompt' };
}

/** The handler's reply, or how it failed. */
async function runHandler(
  runtime: Runtime,
  layer: HookLayer,
  hook: Hook,
  fields: Readonly<Record<string, unknown>>,
): Promise<Reply | string> {
  const { session, snapshot, permissions } = runtime;
  const denial = hook.type === 'elisp' ? decide({ tool: 'Eval' }, permissions) : undefined;
  if (denial?.verdict === 'deny') return `may not run: ${denial.reason}`;
  try {
    await layer.beforeRun?.();
  } catch (error) {
    return `could not be started: ${messageOf(error)}`;
  }
  const input = JSON.stringify({
    hook_event_name: hook.event,
    session_id: session.id ?? '',
    transcript_path: session.transcriptPath ?? '',
    cwd: snapshot.project,
    workspace_root: snapshot.project,
    model: session.model ?? '',
    turn_id: session.turnId ?? '',
    origin: session.agent ?? 'main',
    ...fields,
  });
  const result = await start(runtime, layer, hook, input);
  const [stdout = '', stderr = ''] = [result.stdout, result.stderr].map((text) =>
    text.slice(0, STREAM_CHARACTERS),
  );
  if (result.end === 'exited' && result.status === 2)
    return { decision: 'block', reason: stderr.trim() || undefined };
  if (result.end !== 'exited' || result.status !== 0) return describeFailedRun(result, hook.timeout);
  return readReply(stdout) ?? 'printed something other than one JSON object';
}

function start(runtime: Runtime, layer: HookLayer, hook: Hook, input: string): Promise<RunResult> {
  if (hook.type === 'elisp') {
    const event = `"${input.replace(/["\\]/g, '\\$&')}"`;
    // `json-serialize` gives bytes, which would reach us garbled.
    const code = `(let* ((skillwright-hook-event ${event}) (standard-output #'ignore)
      (reply (or (progn ${hook.command}\n) "")))
      (if (multibyte-string-p reply) reply (decode-coding-string reply 'utf-8)))`;
    return runElisp(runtime, code, layer.folder, hook.timeout);
  }
  return runtime.processes.run({
    command: bashCommand(hook.command),
    folder: layer.folder,
    variables: { CLAUDE_PROJECT_DIR: runtime.snapshot.project, ...layer.variables },
    input: `${input}\n`,
    seconds: hook.timeout,
    outputBytes: STREAM_CHARACTERS * 4,
    truncates: true,
    signal: runtime.signal,
  });
}
