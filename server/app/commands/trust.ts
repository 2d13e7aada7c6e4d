import { failure, type Failure } from '../../../shared/failure.ts';
import { shownPath, workspaceLayers } from '../../prepare/hooks/layers.ts';
import { RESTRICTED } from '../../prepare/runtime.ts';
import type { TrustSubject } from '../../prepare/trust.ts';
import { openRuntime, refreshSettings } from '../runtime.ts';
import { scriptHeaders } from '../script-headers.ts';
import { trustReport } from '../trust-report.ts';
import { readTrust, recordTrust } from '../trust-store.ts';
import { allowsAnything, askForTrust } from '../trust.ts';
import type { CommandContext } from './context.ts';

type Result = Promise<{ ok: true; trusted: readonly string[] } | Failure>;

/** Shows all that the project could run, and with the user's consent trusts exactly that. */
export async function trust(context: CommandContext, hasConsent = false): Result {
  const { workspace, ui, signal } = context;
  if (ui.isRestricted) return failure('restricted', `Nothing can be trusted while ${RESTRICTED}.`);
  const stored = readTrust(workspace);
  if (!stored.ok) return stored;
  await refreshSettings(workspace);
  const snapshot = workspace.savedSnapshot();
  const subjects = allSubjects(context);
  if (subjects.length > 0 && hasConsent) await ui.showReport(trustReport(snapshot, subjects));
  else if (subjects.length > 0) {
    const answer = await askForTrust(snapshot, ui, subjects, signal);
    if (!answer) return failure(answer === false ? 'declined' : 'unanswered', 'Trust is unchanged.');
  }
  const refusal = await recordTrust(workspace, subjects, 'replace');
  if (refusal) return refusal;
  const files = subjects.length === 1 ? '1 file as it is' : `${subjects.length} files as they are`;
  ui.tell(
    subjects.length > 0 ? `Trusted ${files} now.` : 'This project has no commands, hooks or grants to trust.',
  );
  return { ok: true, trusted: subjects.map(({ path }) => shownPath(snapshot, path)) };
}

export async function revokeTrust({ workspace, ui }: CommandContext): Result {
  const refusal = await recordTrust(workspace, [], 'replace');
  if (!refusal) ui.tell('Nothing in this project is trusted now.');
  return refusal ?? { ok: true, trusted: [] };
}

/** Every file of the project that holds something to trust. */
export function allSubjects(context: CommandContext): TrustSubject[] {
  const runtime = openRuntime(context);
  const { catalog, skills } = runtime.snapshot;
  // A skill outside every root can be tried through a pin.
  const strays = skills.filter((skill) => !skill.loadFault && !runtime.snapshot.rootOf(skill.path));
  return [
    ...workspaceLayers(runtime).flatMap(({ subject }) => subject ?? []),
    ...[...catalog.entries.map(({ skill }) => skill), ...strays].flatMap(
      (skill) => runtime.trust.subjectOf(skill) ?? [],
    ),
    ...scriptHeaders(context.workspace),
  ].filter(allowsAnything);
}
