import { formatCount } from '../../shared/count.ts';
import { failure, type Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Bindings } from '../catalog/bindings.ts';
import type { InvocationOrigin } from '../catalog/graph.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { unknownSkill } from '../catalog/unknown-skill.ts';
import { skillPlaceholder } from '../syntax/arguments.ts';
import type { Skill } from '../syntax/skill.ts';
import { applyEdits, type TextEdit } from '../syntax/span.ts';
import { describeUnavailability, findMentions, meaningOfName, type Mention } from './mentions.ts';
import { buildPlan, type Plan, type Request, type UnavailableSkill } from './plan.ts';
import { includesSource, readStack, refusalOf } from './stack.ts';

/** What a user hands in. */
export interface Submission {
  readonly text: string;
  readonly bindings?: Bindings;
  /** Visible names that were chosen apart from the text. They lead as commands, and a `$` in the text is literal. */
  readonly selected?: readonly string[];
  /** Refuses an unavailable skill that would otherwise be marked and passed over. A selection always does. */
  readonly isStrict?: boolean;
}

export interface SkillCall {
  readonly name: string;
  /** Never scanned for mentions. */
  readonly arguments?: string;
  readonly origin: InvocationOrigin;
}

export function planSubmission(snapshot: Snapshot, submission: Submission, sessionId = ''): Plan | Failure {
  if (submission.text.length > LIMITS.promptBytes)
    return failure('limit-exceeded', 'The draft is larger than 8 MiB.');
  const text = submission.text.replaceAll('\r\n', '\n');
  const request = submission.selected?.length
    ? readSelection(snapshot, submission.selected, text, submission.bindings)
    : readDraft(snapshot, text, findMentions(snapshot, text, submission.bindings));
  if ('ok' in request) return request;
  const [unavailable] = request.unavailable;
  if (unavailable && submission.isStrict) return refuseUnavailable(unavailable);
  return buildPlan(snapshot, { ...request, sessionId });
}

/** Plans one skill as a command, by its visible name. */
export function planCall(snapshot: Snapshot, call: SkillCall, sessionId = ''): Plan | Failure {
  const entry = snapshot.catalog.byName(call.name);
  if (!entry) return unknownSkill(snapshot.catalog, call.name);
  const text = call.arguments?.trim() ?? '';
  if (text.length > LIMITS.promptBytes)
    return failure('limit-exceeded', 'The arguments are larger than 8 MiB.');
  return buildPlan(snapshot, {
    origin: call.origin,
    commands: [entry.skill],
    instructions: [],
    unavailable: [],
    arguments: text,
    text,
    sessionId,
  });
}

/** The submission with every name that it uses bound to its present source, for a queue or a log. */
export function bindSubmission(
  snapshot: Snapshot,
  submission: Submission,
): Submission & { bindings: Bindings } {
  const { text, selected = [], bindings: earlier } = submission;
  const typed =
    selected.length > 0 ? [] : findMentions(snapshot, text, earlier).filter(({ by }) => by !== 'pin');
  const bindings = new Map<string, string>();
  for (const name of [...selected, ...typed.map((mention) => mention.name)]) {
    const source = earlier?.get(name) ?? snapshot.catalog.byName(name)?.skill.source;
    if (source !== undefined) bindings.set(name, source);
  }
  return { ...submission, bindings };
}

/** Sorts the mentions of a draft into commands and instructions. */
export function readDraft(snapshot: Snapshot, text: string, mentions: readonly Mention[]): Request | Failure {
  if (mentions.length > LIMITS.draftMentions) {
    const message = `The draft has more than ${formatCount(LIMITS.draftMentions)} \`$words\`. Put what you pasted in a code fence.`;
    return failure('limit-exceeded', message);
  }
  const { commands, mentionCount, end } = readStack(text, mentions);
  const instructions = new Map<string, Skill>();
  const unavailable = new Map<string, UnavailableSkill>();
  const placeholders: TextEdit[] = [];
  for (const mention of mentions.slice(mentionCount)) {
    const { name, span } = mention;
    if (mention.state === 'malformed') return refuseMalformedPin(name);
    if (mention.state === 'unavailable') {
      unavailable.set(name, { name, reason: mention.reason });
      placeholders.push({ span, text: skillPlaceholder(name, 'unavailable') });
    } else if (mention.state === 'available') {
      const { skill } = mention;
      if (!includesSource(commands, skill)) instructions.set(skill.source, skill);
      placeholders.push({ span, text: skillPlaceholder(snapshot.nameOf(skill), 'attached') });
    }
  }
  return {
    origin: 'user',
    commands,
    instructions: [...instructions.values()],
    unavailable: [...unavailable.values()],
    unknown: mentions.flatMap(({ state, name }) => (state === 'unknown' ? name : [])),
    arguments: commands.length > 0 ? text.slice(end).trim() : '',
    text: applyEdits(text, placeholders).slice(end).trim(),
  };
}

export function refuseMalformedPin(name: string): Failure<'malformed-pin'> {
  return failure(
    'malformed-pin',
    `The pin of \`$${name}\` is damaged, so it is not known which skill it means.`,
  );
}

function readSelection(
  snapshot: Snapshot,
  selected: readonly string[],
  message: string,
  bindings: Bindings | undefined,
): Request | Failure {
  const commands: Skill[] = [];
  const instructions: Skill[] = [];
  for (const name of selected) {
    const meaning = meaningOfName(snapshot, name, bindings);
    if (meaning?.state === 'unavailable') return refuseUnavailable({ name, reason: meaning.reason });
    if (!meaning?.skill) return unknownSkill(snapshot.catalog, name);
    if (includesSource([...commands, ...instructions], meaning.skill)) continue;
    const hasStackEnded = instructions.length > 0 || refusalOf(commands, meaning.skill) !== undefined;
    (hasStackEnded ? instructions : commands).push(meaning.skill);
  }
  const text = message.trim();
  return { origin: 'user', commands, instructions, unavailable: [], arguments: text, text };
}

function refuseUnavailable({ name, reason }: UnavailableSkill): Failure<'not-invocable'> {
  return failure('not-invocable', `\`${name}\` is unavailable: ${describeUnavailability(reason)}.`);
}
