import { lintableDocument, lintablePaths } from '../../app/check.ts';
import type { Workspace } from '../../app/workspace.ts';
import type { Document } from '../../catalog/documents.ts';
import type { RepositoryScan } from '../../catalog/repository-scan.ts';
import type { Steps } from '../../catalog/walk.ts';
import { lintDocument } from '../../lint/lint.ts';
import { memoize } from '../../syntax/memo.ts';
import { toDiagnostic } from '../convert.ts';
import { dependentsOf, surfaceOf } from '../dependents.ts';
import type { Feature } from '../feature.ts';
import type { Session } from '../session.ts';
import { letRequestsPass, runInSlices, serialised } from '../slices.ts';

/** How long typing must pause before other files are linted again. */
const PAUSE_MILLISECONDS = 120;

const scannedPaths = memoize((scan: RepositoryScan) => new Set(lintablePaths(scan)));

/** Pushed, never pulled: editors that can do both would show each finding twice. */
export const diagnostics: Feature = (session) => {
  const publisher = new Publisher(session);
  session.events.on('buffer', (path) => publisher.followBuffer(path));
  session.events.on('indexed', () => publisher.sweepAll());
  session.events.on('notices', (path) => publisher.followNotices(path));
  return {};
};

class Publisher {
  readonly #session: Session;
  /** What the client shows for each file that has findings. */
  readonly #shown = new Map<string, { uri: string; json: string }>();
  readonly #surfaces = new Map<string, string>();
  readonly #edited = new Set<string>();
  /** Edited files whose dependents the next sweep lints again, or all. */
  #outdated: Set<string> | 'all' = new Set();
  #pause: NodeJS.Timeout | undefined;
  readonly #sweep = serialised(async () => {
    await runInSlices(this.#sweepSteps());
    this.#session.events.emit('linted');
  });

  constructor(session: Session) {
    this.#session = session;
  }

  sweepAll(): void {
    this.#outdated = 'all';
    void this.#sweep();
  }

  /** The edited file is answered at once, and the files that may depend on it after a pause. */
  followBuffer(path: string): void {
    if (this.#edited.has(path)) return;
    this.#edited.add(path);
    // The completion that a keystroke triggers comes right behind it, and is what the user waits for.
    const locating = letRequestsPass().then(() => this.#session.locate(this.#session.uris.uriOf(path)));
    void locating.then((located) => {
      this.#edited.delete(path);
      const document = located && this.#publish(path, located.workspace, true);
      const surface = surfaceOf(document);
      if (surface !== (this.#surfaces.get(path) ?? this.#savedSurface(path, located?.workspace)))
        this.#outdated = 'all';
      if (this.#session.uris.isOpen(path)) this.#surfaces.set(path, surface);
      else this.#surfaces.delete(path);
      if (!located) this.#publish(path, undefined, false);
      if (this.#outdated !== 'all') this.#outdated.add(path);
      clearTimeout(this.#pause);
      this.#pause = setTimeout(this.#sweep, PAUSE_MILLISECONDS);
    });
  }

  followNotices(path: string): void {
    this.#publish(path, this.#session.workspaces.ownerOf(path), false);
  }

  #savedSurface(path: string, workspace: Workspace | undefined): string {
    return surfaceOf(workspace?.savedSnapshot().documentAt(path));
  }

  *#sweepSteps(): Steps<void> {
    const { workspaces, uris } = this.#session;
    const outdated = this.#outdated;
    this.#outdated = new Set();
    if (outdated !== 'all' && outdated.size === 0) return;
    const snapshots = workspaces.all().map((workspace) => workspace.indexedSnapshot());
    const scanned = snapshots.map((snapshot) => scannedPaths(snapshot.repositoryScan()));
    const isKnown = (path: string): boolean => uris.isOpen(path) || scanned.some((paths) => paths.has(path));
    for (const path of this.#shown.keys()) if (!isKnown(path)) this.#publish(path, undefined, false);

    const dependents = new Set<string>();
    for (const edited of outdated === 'all' ? [] : outdated)
      for (const workspace of workspaces.all())
        for (const path of yield* dependentsOf(workspace.indexedSnapshot(), edited)) dependents.add(path);
    for (const paths of [uris.openPaths(), ...(outdated === 'all' ? scanned : [dependents])])
      for (const path of paths)
        if (isKnown(path)) yield void this.#publish(path, workspaces.ownerOf(path), false);
  }

  /** `isEdited` publishes even what has not changed, as some editors drop their findings on a reload. */
  #publish(path: string, workspace: Workspace | undefined, isEdited: boolean): Document | undefined {
    const session = this.#session;
    const snapshot = workspace?.indexedSnapshot();
    const document = snapshot && lintableDocument(snapshot, path);
    const found =
      snapshot && document ? lintDocument(snapshot, document).map((each) => toDiagnostic(session, each)) : [];
    found.push(...session.notices.in(path));
    const uri = session.uris.uriOf(path);
    const json = JSON.stringify(found);
    const shown = this.#shown.get(path);
    const send = session.connection.sendDiagnostics.bind(session.connection);
    if (shown && shown.uri !== uri) void send({ uri: shown.uri, diagnostics: [] });
    const isNews = shown ? shown.uri !== uri || shown.json !== json : found.length > 0;
    if (isNews || (isEdited && document))
      void send({ uri, version: session.buffers.get(uri)?.version, diagnostics: found });
    if (found.length > 0) this.#shown.set(path, { uri, json });
    else this.#shown.delete(path);
    return snapshot?.documentAt(path);
  }
}
