import type { CallHierarchyItem, CancellationToken } from 'vscode-languageserver';
import { rangeOf } from '../../app/positions.ts';
import type { Workspace } from '../../app/workspace.ts';
import { displayPath } from '../../ide/describe.ts';
import { attachedBy, attaches, hierarchyRoots } from '../../ide/hierarchy.ts';
import { placeOfSkill } from '../../ide/place.ts';
import type { Skill } from '../../syntax/skill.ts';
import { spanAt } from '../../syntax/span.ts';
import type { Feature } from '../feature.ts';
import { unlessCancelled } from '../session.ts';
import { SYMBOL_KINDS } from './symbols.ts';

/** A call is a required attachment. */
export const callHierarchy: Feature = (session) => {
  const { connection, uris, workspaces } = session;
  const requests = connection.languages.callHierarchy;

  const toItem = (workspace: Workspace, skill: Skill): CallHierarchyItem => {
    const snapshot = workspace.indexedSnapshot();
    return {
      name: snapshot.nameOf(skill),
      kind: SYMBOL_KINDS.skill,
      detail: displayPath(snapshot, skill.folder),
      uri: uris.uriOf(skill.path),
      range: rangeOf(skill.file, spanAt(0, skill.text.length)),
      selectionRange: rangeOf(skill.file, placeOfSkill(skill).span),
      // A skill at home has other callers in each workspace.
      data: workspace.project,
    };
  };

  const fromItem = async (
    { uri, data }: CallHierarchyItem,
    token: CancellationToken,
  ): Promise<{ workspace: Workspace; skill: Skill } | undefined> => {
    const path = uris.pathOf(uri);
    if (path === undefined) return undefined;
    const workspace =
      workspaces.all().find(({ project }) => project === data) ?? (await workspaces.workspaceFor(path));
    await unlessCancelled(workspaces.indexed(workspace), token);
    const skill = workspace.indexedSnapshot().skillAt(path);
    return skill && { workspace, skill };
  };

  requests.onPrepare(async (params, token) => {
    const cursor = await session.cursorAt(params, 'indexed', token);
    const items = cursor && hierarchyRoots(cursor).map((skill) => toItem(cursor.workspace, skill));
    return items?.length ? items : null;
  });

  requests.onIncomingCalls(async ({ item }, token) => {
    const callee = await fromItem(item, token);
    if (!callee) return null;
    return attachedBy(callee.workspace.indexedSnapshot(), callee.skill).map(({ skill, spans }) => ({
      from: toItem(callee.workspace, skill),
      fromRanges: spans.map((span) => rangeOf(skill.file, span)),
    }));
  });

  requests.onOutgoingCalls(async ({ item }, token) => {
    const caller = await fromItem(item, token);
    if (!caller) return null;
    return attaches(caller.workspace.indexedSnapshot(), caller.skill).map(({ skill, spans }) => ({
      to: toItem(caller.workspace, skill),
      fromRanges: spans.map((span) => rangeOf(caller.skill.file, span)),
    }));
  });

  return { callHierarchyProvider: true };
};
