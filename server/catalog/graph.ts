import { failure, type Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { fillTemplate } from '../syntax/arguments.ts';
import type { Declaration } from '../syntax/body.ts';
import { memoize } from '../syntax/memo.ts';
import type { Skill } from '../syntax/skill.ts';
import { pluginFolderFor } from './plugin-folder.ts';
import { resolveName } from './resolve.ts';
import type { Snapshot } from './snapshot.ts';

/** One declaration, resolved. `target` is given where exactly one skill fits. */
export interface Attachment {
  readonly from: Skill;
  readonly declaration: Declaration;
  readonly candidates: readonly Skill[];
  readonly target?: Skill;
}

export interface Call {
  readonly skill: Skill;
  readonly arguments: string;
}

export interface GraphNode extends Call {
  /** The declaration that first reached it, and the node that holds that. Absent for a root reached as one. */
  readonly via?: { readonly attachment: Attachment; readonly parent: GraphNode };
}

export type GraphErrorCode =
  | `attachment-${'missing' | 'ambiguous' | 'cycle' | 'disabled' | 'conflict'}`
  | 'not-invocable'
  | 'limit-exceeded';

export interface GraphFailure extends Failure<GraphErrorCode> {
  /** For a conflict, the two ways in which one skill was reached. */
  readonly conflict?: readonly [GraphNode, GraphNode];
}

export type Graph = { readonly ok: true; readonly nodes: readonly GraphNode[] } | GraphFailure;
export type InvocationOrigin = 'user' | 'model' | 'internal';

const attachmentTable = memoize((snapshot: Snapshot) =>
  memoize((from: Skill) =>
    from.declarations.map((declaration): Attachment => {
      const candidates = resolveName(snapshot, from, declaration.name);
      return { from, declaration, candidates, target: candidates.length === 1 ? candidates[0] : undefined };
    }),
  ),
);

/** What a skill declares, in the order written. */
export function attachmentsOf(snapshot: Snapshot, skill: Skill): readonly Attachment[] {
  return skill.declarations.length === 0 ? [] : attachmentTable(snapshot)(skill);
}

/** Checks the whole graph below the roots, and lists it in preparation order: each skill once, after its children. */
export function expandGraph(
  snapshot: Snapshot,
  roots: readonly Call[],
  origin: InvocationOrigin,
  sessionId = '',
): Graph {
  const broken = findBrokenReference(snapshot, roots);
  if (broken) return broken;

  const nodes: GraphNode[] = [];
  const reached = new Map<string, GraphNode>();
  const visit = (node: GraphNode): GraphFailure | undefined => {
    const refusal = checkGates(snapshot, node, origin);
    if (refusal) return refusal;
    const earlier = reached.get(node.skill.source);
    if (earlier) return earlier.arguments === node.arguments ? undefined : conflict(snapshot, earlier, node);
    reached.set(node.skill.source, node);
    const attachments = attachmentsOf(snapshot, node.skill);
    const hasTemplates = attachments.some(({ declaration }) => declaration.template.length > 0);
    const values = {
      ...node.skill.substitutions(hasTemplates ? node.arguments : '', sessionId),
      pluginFolder: pluginFolderFor(snapshot, node.skill),
    };
    for (const attachment of attachments) {
      const { template } = attachment.declaration;
      // Templates that repeat `$ARGUMENTS` grow exponentially down a chain.
      const isTooLong = template.length * node.arguments.length > LIMITS.promptBytes;
      if (isTooLong)
        return failure(
          'limit-exceeded',
          `The arguments that ${nameIn(snapshot, node.skill)} passes on are larger than 8 MiB.`,
        );
      const call = { skill: attachment.target as Skill, arguments: fillTemplate(template, values) };
      const refused = visit({ ...call, via: { attachment, parent: node } });
      if (refused) return refused;
    }
    nodes.push(node);
    return undefined;
  };
  return firstFailure(roots, visit) ?? { ok: true, nodes };
}

/** The declarations that lead from a root to this node. */
export function trailTo(node: GraphNode): Attachment[] {
  const trail: Attachment[] = [];
  for (let step = node.via; step; step = step.parent.via) trail.push(step.attachment);
  return trail.reverse();
}

/** A chain of skills as `a → b → c`, with the middle of a long one left out. */
export function describeChain(snapshot: Snapshot, skills: readonly Skill[]): string {
  const names = (part: readonly Skill[]): string[] => part.map((skill) => snapshot.nameOf(skill));
  if (skills.length <= 9) return names(skills).join(' → ');
  return [...names(skills.slice(0, 4)), `(${skills.length - 7} more)`, ...names(skills.slice(-3))].join(
    ' → ',
  );
}

function nameIn(snapshot: Snapshot, skill: Skill): string {
  return `\`${snapshot.nameOf(skill)}\``;
}

function firstFailure<Item>(
  items: readonly Item[],
  check: (item: Item) => GraphFailure | undefined,
): GraphFailure | undefined {
  for (const item of items) {
    const found = check(item);
    if (found) return found;
  }
  return undefined;
}

function findBrokenReference(snapshot: Snapshot, roots: readonly Call[]): GraphFailure | undefined {
  const states = new Map<string, 'open' | 'done'>();
  const chain: Skill[] = [];
  const visit = (skill: Skill): GraphFailure | undefined => {
    const state = states.get(skill.source);
    if (state === 'done') return undefined;
    if (state === 'open') {
      const cycle = [...chain.slice(chain.findIndex(({ source }) => source === skill.source)), skill];
      return failure('attachment-cycle', `Attachments form a cycle: ${describeChain(snapshot, cycle)}.`);
    }
    if (states.set(skill.source, 'open').size > LIMITS.graphSkills) {
      return failure(
        'limit-exceeded',
        `One invocation can attach at most ${LIMITS.graphSkills.toLocaleString('en')} skills.`,
      );
    }
    const hasMarkers = skill.declarations.length + skill.injections.length > 0;
    if (hasMarkers && skill.markdown.isTooSlow)
      return failure(
        'limit-exceeded',
        `${nameIn(snapshot, skill)} has Markdown that takes too long to parse.`,
      );
    if (hasMarkers && skill.markdown.tooDeep) {
      return failure(
        'limit-exceeded',
        `${nameIn(snapshot, skill)} nests Markdown more than ${LIMITS.nestingDepth} levels deep.`,
      );
    }
    chain.push(skill);
    const found = firstFailure(attachmentsOf(snapshot, skill), (attachment) =>
      attachment.target ? visit(attachment.target) : unresolved(snapshot, attachment),
    );
    chain.pop();
    states.set(skill.source, 'done');
    return found;
  };
  return firstFailure(roots, (root) => visit(root.skill));
}

/** Why an attachment has no target. */
function unresolved(snapshot: Snapshot, { from, declaration, candidates }: Attachment): GraphFailure {
  const attaches = `${nameIn(snapshot, from)} attaches \`${declaration.name}\``;
  return candidates.length === 0
    ? failure('attachment-missing', `${attaches}, but no skill of that name loads.`)
    : failure('attachment-ambiguous', `${attaches}, but ${candidates.length} skills have that name.`);
}

function checkGates(snapshot: Snapshot, node: GraphNode, origin: InvocationOrigin): GraphFailure | undefined {
  const { skill, via } = node;
  const subject = (): string =>
    via
      ? `${nameIn(snapshot, via.attachment.from)} attaches ${nameIn(snapshot, skill)}, which`
      : nameIn(snapshot, skill);
  if (!snapshot.isEnabled(skill)) {
    return failure(
      via ? 'attachment-disabled' : 'not-invocable',
      `${subject()} is disabled in this workspace.`,
    );
  }
  if (origin === 'model' && !skill.metadata.modelInvocable) {
    return failure('not-invocable', `${subject()} can be invoked only by the user.`);
  }
  if (origin === 'user' && !via && !skill.metadata.userInvocable) {
    return failure('not-invocable', `${subject()} cannot be invoked by the user.`);
  }
  return undefined;
}

function conflict(snapshot: Snapshot, first: GraphNode, second: GraphNode): GraphFailure {
  const way = ({ arguments: given, via }: GraphNode): string =>
    `${given === '' ? 'without arguments' : `with ${JSON.stringify(given.slice(0, 60))}`} ${via ? `from ${nameIn(snapshot, via.attachment.from)}` : 'directly'}`;
  const message = `${nameIn(snapshot, first.skill)} is reached ${way(first)} and ${way(second)}, but a skill is prepared only once.`;
  return { ...failure('attachment-conflict', message), conflict: [first, second] };
}
