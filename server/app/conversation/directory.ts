// Where conversations are kept, and which of them an editor is in.
import { createHash, randomUUID } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod';
import type { Failure } from '../../../shared/failure.ts';
import { glanceAt, LOG_NAME } from '../../conversation/log.ts';
import { readStored, updateStored } from '../stored-json.ts';
import type { Workspace } from '../workspace.ts';

export interface Listed {
  readonly id: string;
  readonly written: Date;
  /** Its first prompt, where it has one. */
  readonly text?: string;
}

const currentFile = z.object({ version: z.literal(1), conversation: z.string() });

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
  return path.join(ports.environment.stateHome, 'skillwright', 'conversations', id);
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
  const file = workspace.ports.disk.read(currentPath(workspace), Infinity)?.file;
  const stored = file && readStored(file, currentFile);
  return stored?.ok ? stored.value.conversation : undefined;
}

export function saveCurrent(workspace: Workspace, conversation: string): Promise<Failure | undefined> {
  const value = { version: 1 as const, conversation };
  return updateStored(workspace.ports.writer, currentPath(workspace), currentFile, () => value, {
    isPrivate: true,
  });
}

function currentPath({ ports, project }: Workspace): string {
  const name = `${createHash('sha256').update(project).digest('hex').slice(0, 16)}.json`;
  return path.join(ports.environment.stateHome, 'skillwright', 'current', name);
}
