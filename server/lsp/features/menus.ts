import path from 'node:path';
import type { ClientGuide } from '../../../shared/client-guide.ts';
import { commandMenu } from '../../../shared/commands/menu.ts';
import {
  SKILL_TREE_REQUEST,
  SKILL_TREE_STALE_NOTIFICATION,
  type SkillFolder,
} from '../../../shared/skill-tree.ts';
import { canonicalPath } from '../../app/project-folder.ts';
import { userStatePath } from '../../app/user-records.ts';
import { compareCodePoints } from '../../catalog/paths.ts';
import type { Feature } from '../feature.ts';

/** What our own clients build their menus and lists from, so that they need know no command or skill. */
export const menus: Feature = ({ connection, events, ports, uris, workspaces }) => {
  let isWatched = false;
  const markStale = (): void => {
    if (isWatched) void connection.sendNotification(SKILL_TREE_STALE_NOTIFICATION);
    isWatched = false;
  };
  events.on('indexed', markStale);
  events.on('buffer', (file) => path.basename(file) === 'SKILL.md' && markStale());

  connection.onRequest(SKILL_TREE_REQUEST, async (): Promise<SkillFolder[]> => {
    await Promise.all(workspaces.all().map((workspace) => workspaces.indexed(workspace)));
    isWatched = true;
    return workspaces.all().map((workspace) => ({
      uri: uris.uriOf(workspace.project),
      skills: workspace
        .snapshot()
        .catalog.entries.map(({ name, skill, root, isEnabled }) => ({
          name,
          description: skill.metadata.description,
          origin: root.origin,
          enabled: isEnabled,
          uri: uris.uriOf(skill.path),
        }))
        .sort((a, b) => compareCodePoints(a.name, b.name)),
    }));
  });

  const state = userStatePath(ports);
  const guide: ClientGuide = {
    commands: commandMenu(),
    generatedFolder: uris.uriOf(ports.disk.realPath(state) ?? canonicalPath(ports.disk, state)),
  };
  return { experimental: { skillwright: guide } };
};
