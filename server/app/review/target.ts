// What /review and /verify are to look at: as typed, as picked, and as completed.
import { failure, type Failure } from '../../../shared/failure.ts';
import { cutTo } from '../../catalog/roster-text.ts';
import { wordCompletions, type Completion } from '../../ide/completion/completions.ts';
import { visible } from '../../syntax/markup.ts';
import { openComposer } from '../commands/compose.ts';
import type { CommandContext } from '../commands/context.ts';
import type { Candidates } from '../commands/slash-arguments.ts';
import { usageFailure } from '../commands/slash.ts';
import { checkRepository, gitIn, otherBranches, recentCommits, type Git, type Named } from '../repository.ts';

export type Workflow = 'review' | 'verify';

export type GitTarget =
  | { readonly kind: 'current' }
  | { readonly kind: 'branch' | 'commit'; readonly name: string };

export interface Task {
  /** Absent where the instructions are all there is. */
  readonly target?: GitTarget;
  readonly instructions: string;
}

const MOST_CHOICES = 9;
const COMPLETED_COMMITS = 20;
const USUAL_BASE = /^(?:origin\/)?(?:main|master|trunk|develop)$/;

const CHOICES = {
  'Uncommitted changes': 'current',
  'Against a base branch': 'branch:',
  'The last commit': 'HEAD',
  'Another commit': 'commit:',
  'Custom instructions': '',
};

/** `current` and `HEAD` are targets only when alone, as a sentence can start with either. */
export function parseTask(text: string): Task {
  if (text === 'current') return { target: { kind: 'current' }, instructions: '' };
  if (text === 'HEAD') return { target: { kind: 'commit', name: text }, instructions: '' };
  const [, kind, name = '', instructions = ''] = /^(branch|commit):[ \t]*(\S*)\s*([^]*)$/.exec(text) ?? [];
  if (kind !== 'branch' && kind !== 'commit') return { instructions: text };
  return { target: { kind, name }, instructions };
}

/** Asks for what the arguments leave open, and gives them whole. Undefined where the user backs out. */
export async function pickArguments(
  context: CommandContext,
  workflow: Workflow,
  given: string,
): Promise<string | Failure | undefined> {
  const { workspace, ui, signal, screen } = context;
  const unanswered = screen?.kind === 'editor' ? undefined : usageFailure(workflow);
  const ask = async (message: string, choices: Record<string, string>): Promise<string | undefined> =>
    choices[(await ui.ask({ message, choices: [...Object.keys(choices), 'Cancel'], signal })) ?? ''];

  const form = given || (await ask(`What do you want to ${workflow}?`, CHOICES));
  if (form === undefined) return unanswered;
  if (form === '') {
    const opened = unanswered ?? (await openComposer(context, workflow, `/${workflow} `));
    return opened.ok ? undefined : opened;
  }
  if (form !== 'branch:' && form !== 'commit:') return form;

  const git = gitIn(workspace, signal);
  const isBranch = form === 'branch:';
  const named = isBranch ? await baseBranches(git) : await recentCommits(git, MOST_CHOICES);
  if (named.length === 0) {
    const none = failure('unknown-revision', `There is no ${isBranch ? 'other branch' : 'commit yet'}.`);
    return (await checkRepository(git)) ?? none;
  }
  const choices = named
    .slice(0, MOST_CHOICES)
    .map(({ name, subject }) => [isBranch ? name : `${name} ${visible(cutTo(subject, 60))}`, form + name]);
  const message = isBranch ? 'Against which branch?' : 'Which commit?';
  return (await ask(message, Object.fromEntries(choices))) ?? unanswered;
}

export const verifyCandidates: Candidates = async (workspace, before) => {
  if (before.length > 0) return [];
  const git = gitIn(workspace);
  const [branches, commits] = await Promise.all([baseBranches(git), recentCommits(git, COMPLETED_COMMITS)]);
  const completion =
    (prefix: string) =>
    ({ name, subject }: Named): Completion => ({ label: prefix + name, kind: 'value', detail: subject });
  return [
    ...wordCompletions({ current: 'Uncommitted changes', HEAD: 'The last commit' }),
    ...branches.map(completion('branch:')),
    ...commits.map(completion('commit:')),
  ];
};

export const reviewCandidates: Candidates = async (workspace, before) => [
  ...(await verifyCandidates(workspace, before)),
  ...wordCompletions(before.length === 0 ? { '--clear': 'Remove the findings from the files' } : {}),
];

async function baseBranches(git: Git): Promise<Named[]> {
  const rank = ({ name }: Named): number => (USUAL_BASE.test(name) ? 0 : 1);
  return (await otherBranches(git)).sort((a, b) => rank(a) - rank(b));
}
