// Where conversations are kept, and which of them an editor is in.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod';
import type { Failure } from '../../../shared/failure.ts';
import { glanceAt, LOG_NAME } from '../../conversation/log.ts';
import { userRecord, userStatePath } from '../user-records.ts';
import type { Workspace } from '../workspace.ts';

export interface Listed {
  readonly id: string;
  readonly written: Date;
  /** Its first prompt, where it has one. */
  readonly text?: string;
}

const current = userRecord('current', z.object({ version: z.literal(1), conversation: z.string() }));

/** The start, and room for a few choices and queued drafts before the first prompt. */
const HEAD_LINES = 8;

/** An id becomes a folder's name. */
export function isConversationId(text: string): boolean {
  return /^\w[\w-]{0,63}$/.test(text);
}

/** Such as `20270105-3fa9c21e`. */
export function newConversationId(): string {
  return `${new Date().toISOString().slice(0, 10).replaceAll('-', '')}-${randomUUID().slice(0, 8)}`;
}

export function conversationFolder({ ports }: Workspace, id = ''): string {
  return userStatePath(ports, 'conversations', id);
}

/** The workspace's conversations, the last used first. */
export async function listConversations(workspace: Workspace, most: number): Promise<Listed[]> {
  const storage = await workspace.ports.conversationStorage();
  const found: Listed[] = [];
  for (const each of await storage.list(conversationFolder(workspace), LOG_NAME)) {
    const log = path.join(conversationFolder(workspace, each.id), LOG_NAME);
    const { project, firstPrompt: text } = glanceAt(await storage.head(log, HEAD_LINES));
    if (project !== workspace.project) continue;
    if (found.push({ ...each, text }) === most) break;
  }
  return found;
}

export function readCurrent(workspace: Workspace): string | undefined {
  const stored = current.read(workspace);
  return stored.ok ? stored.value?.conversation : undefined;
}

export function saveCurrent(workspace: Workspace, conversation: string): Promise<Failure | undefined> {
  return current.update(workspace, () => ({ version: 1, conversation }));
}
