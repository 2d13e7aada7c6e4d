import * as z from 'zod';
import type { Failure } from '../../../shared/failure.ts';
import type { Files } from '../../catalog/files.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import type { ToolDefinition, ToolResult } from '../engine.ts';

/** What the tools need to know of one conversation. A fork has its own. Skills are given by their source. */
export interface SkillState {
  /** Whether the user's prompt of the running turn delivered it, in any role. */
  isAttached(source: string): boolean;
  /** The latest body that a prompt of the user's prepared here. */
  userPrepared(source: string): { readonly arguments: string; readonly body: string } | undefined;
  /** Whether a file that its `paths` match has been worked on. */
  isAwake(source: string): boolean;
}

/** The file system at the time of a call, past every cache. */
export interface FreshFiles extends Omit<Files, 'read'> {
  read(path: string, maxBytes: number): { readonly file: TextFile } | undefined;
}

export interface PreparedCall {
  readonly ok: true;
  readonly prompt: string;
}

/** Where a tool is called: a conversation, a fork, or the MCP server. */
export interface ToolHost<Prepared extends PreparedCall = PreparedCall> {
  /** The saved files as they are now, not the catalog that the conversation began with. */
  snapshot(): Snapshot;
  readonly disk: FreshFiles;
  readonly state: SkillState;
  /** Plans and prepares a call of model origin. */
  prepare(name: string, given: string): Promise<Prepared | Failure>;
  /** Runs a fork skill in a child, and gives the child's result. */
  fork(prepared: Prepared): Promise<ToolResult>;
}

export interface ToolOutcome<Prepared = PreparedCall> extends ToolResult {
  /** For the user. It is never part of what the model gets. */
  readonly warning?: string;
  /** Given where the text is a skill that this call prepared, which then calls for an invocation record. */
  readonly prepared?: Prepared;
}

export interface Tool extends ToolDefinition {
  /** Whether it runs nothing, so that an agent need not ask before calling it. */
  readonly isReadOnly?: boolean;
  call<Prepared extends PreparedCall>(
    host: ToolHost<Prepared>,
    input: unknown,
  ): Promise<ToolOutcome<Prepared>>;
}

export function toolError(text: string): { readonly text: string; readonly isError: true } {
  return { text, isError: true };
}

export function defineTool<Input extends z.ZodObject>(tool: {
  readonly name: string;
  readonly description: string;
  readonly isReadOnly?: boolean;
  readonly input: Input;
  run<Prepared extends PreparedCall>(
    host: ToolHost<Prepared>,
    input: z.infer<Input>,
  ): ToolOutcome<Prepared> | Promise<ToolOutcome<Prepared>>;
}): Tool {
  const { name, description, isReadOnly, input } = tool;
  // Some providers refuse a schema that names its dialect.
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    description,
    isReadOnly,
    inputSchema,
    async call(host, given) {
      const parsed = input.safeParse(withoutNulls(given));
      if (parsed.success) return tool.run(host, parsed.data);
      return toolError(`The input of ${name} is not valid.\n${z.prettifyError(parsed.error)}`);
    },
  };
}

/** Models write null for a field that they mean to leave out, and nothing at all for no fields. */
function withoutNulls(input: unknown): unknown {
  if (!input) return {};
  if (typeof input !== 'object' || Array.isArray(input)) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}
