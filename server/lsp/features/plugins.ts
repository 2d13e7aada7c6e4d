import { MessageType } from 'vscode-languageserver';
import { consentPath } from '../../app/plugins/consent.ts';
import { standingOf } from '../../app/plugins/hooks.ts';
import { COCKPIT } from '../../app/plugins/request.ts';
import { surfaceOf } from '../../app/plugins/surface.ts';
import type { Workspace } from '../../app/workspace.ts';
import type { Feature } from '../feature.ts';

/** Says at the start which hooks wait for consent, and keeps an open cockpit current. */
export const plugins: Feature = (session) => {
  const started = new WeakSet<Workspace>();
  session.events.on('indexed', (workspace?: Workspace) => {
    if (!workspace) return;
    const snapshot = workspace.savedSnapshot();
    // Read for its side effect: the file is then watched.
    if (snapshot.plugins().length > 0) workspace.store.saved.read(consentPath(workspace));
    void session.reports.refreshOpen(workspace.project, COCKPIT).catch(() => {});
    if (started.has(workspace) || session.options.restricted) return;
    started.add(workspace);
    for (const plugin of snapshot.plugins()) {
      const standing = standingOf(workspace, plugin, surfaceOf(snapshot, plugin));
      if (standing.state === 'pending') session.showMessage(MessageType.Warning, standing.notice);
    }
  });
  return {};
};
