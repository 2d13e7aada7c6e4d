import { lintableDocument, lintablePaths } from '../../app/check.ts';
import type { Workspace } from '../../app/workspace.ts';
import type { Document } from '../../catalog/documents.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { Steps } from '../../catalog/walk.ts';
import { lintDocument } from '../../lint/lint.ts';
import { textOf } from '../../syntax/span.ts';
import { toDiagnostic } from '../convert.ts';
import type { Feature } from '../feature.ts';
import type { Session } from '../session.ts';
import { letRequestsPass, runInSlices, serialised } from '../slices.ts';

/** How long typing must pause before other files are linted again. */
const PAUSE_MILLISECONDS = 120;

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
  /** Folders whose files the next sweep lints again, or all. */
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
      if (this.#outdated !== 'all' && document && 'skill' in document)
        this.#outdated.add(document.skill.folder);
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
    const known = new Set([
      ...uris.openPaths(),
      ...workspaces.all().flatMap((workspace) => lintablePaths(workspace.indexedSnapshot().repositoryScan())),
    ]);
    for (const path of this.#shown.keys()) if (!known.has(path)) this.#publish(path, undefined, false);
    const folders = outdated === 'all' ? undefined : [...outdated];
    for (const path of known) {
      if (folders && !folders.some((folder) => isWithin(folder, path))) continue;
      this.#publish(path, workspaces.ownerOf(path), false);
      yield;
    }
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

/** The part of a file that findings in other skills depend on. */
function surfaceOf(document: Document | undefined): string {
  if (document?.kind === 'manifest') return document.file.text;
  if (document?.kind !== 'skill') return '';
  const { text, header, declarations } = document.skill;
  return [text.slice(0, header.bodyStart), ...declarations.map(({ span }) => textOf(text, span))].join('\n');
}
