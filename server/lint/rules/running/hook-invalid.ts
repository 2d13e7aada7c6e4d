import path from 'node:path';
import { hookFilesIn } from '../../../catalog/hook-files.ts';
import { nearestName } from '../../../catalog/nearest-name.ts';
import { readPlugin } from '../../../catalog/plugin.ts';
import {
  HOOK_EVENTS,
  hooksOfFile,
  hooksOfHeader,
  hooksOfManifest,
  type HookProblem,
} from '../../../syntax/hooks.ts';
import { parseJson } from '../../../syntax/json.ts';
import { spanAt, textOf, type Span } from '../../../syntax/span.ts';
import type { TextFile } from '../../../syntax/text-file.ts';
import { entryOf, parseYaml, type YamlNode } from '../../../syntax/yaml.ts';
import { offerToReplace, type Finding, type Rule } from '../../rule.ts';

/** Documented for Claude Code and not run by us. Listed so that none is taken for a slip. */
const OTHER_EVENTS =
  `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded
  MessageDisplay Notification PostModelSwitch PostToolBatch PreModelSwitch Setup TaskCompleted TaskCreated TeammateIdle
  WorktreeCreate WorktreeRemove`.split(/\s+/);

const KNOWN = {
  event: [...HOOK_EVENTS, ...OTHER_EVENTS],
  type: ['command', 'elisp', 'agent', 'http', 'mcp_tool', 'prompt'],
};

const example = (event: string): string =>
  `${JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command: 'make lint' }] }] } }, undefined, 2)}\n`;

export const hookInvalid: Rule = {
  id: 'hook-invalid',
  level: 'error',
  summary: 'A hook is malformed, so it never runs.',
  explanation:
    "Hooks map an event to a list of entries, each with an optional `matcher` and a `hooks` list of handlers. A handler has a `type` and, for `command`, a `command`. One of another shape is left out, and a guard that is left out guards nothing.\n\nThis covers `hooks.json` in `.agents` and `.mevedel`, and a plugin's hooks; `invalid-field-value` covers the `hooks` field of a skill. In plugins and skills, an event or a type that skillwright does not run may be meant for another agent, and only a near miss of a known one is reported. Other tools' files named `hooks.json` are not judged.",
  bad: { '.agents/hooks.json': example('PreToolUs') },
  good: { '.agents/hooks.json': example('PreToolUse') },
  *hooks(file, snapshot) {
    const isOurs = hookFilesIn(path.dirname(path.dirname(file.path))).includes(file.path);
    const named = isOurs ? undefined : snapshot.pluginOf(file.path)?.hooks;
    if (!isOurs && !(named && 'path' in named && named.path === file.path)) return;
    const json = parseJson(file);
    if (json.ok) yield* findings(file, () => treeOf(file), hooksOfFile(file).problems, isOurs);
    else yield { span: json.span, message: `None of these hooks will run. The file ${json.message}.` };
  },
  *manifest(file, { files }) {
    const { hooks } = readPlugin(files, file);
    if (hooks && 'inline' in hooks)
      yield* findings(file, () => treeOf(file), hooksOfManifest(hooks.inline).problems, false);
  },
};

/** What is wrong with the `hooks` field of a skill. */
export function headerHookFindings(file: TextFile, hooks: YamlNode): Iterable<Finding> {
  return findings(file, () => hooks, hooksOfHeader(hooks).problems, false);
}

function treeOf({ text }: TextFile): YamlNode {
  return parseYaml(text, spanAt(0, text.length)).root;
}

/** `isOursAlone`: no other agent reads the file, so what we do not run never runs. */
function* findings(
  file: TextFile,
  tree: () => YamlNode,
  problems: readonly HookProblem[],
  isOursAlone: boolean,
): Generator<Finding> {
  let root: YamlNode | undefined;
  for (const { keys, message, unknown } of problems) {
    const meant = unknown && nearestName(unknown.name, KNOWN[unknown.kind]);
    const isSlip = meant !== undefined && meant !== unknown?.name;
    if (unknown && !isSlip && !isOursAlone) continue;
    const span = locate((root ??= tree()), keys, unknown?.kind === 'event');
    if (!unknown || !isSlip) {
      yield { span, message: `${message}, so this never runs.`, severity: unknown && 'warning' };
      continue;
    }
    const mended = textOf(file.text, span).replace(unknown.name, meant);
    yield {
      span,
      message: `There is no ${unknown.kind} \`${unknown.name}\`, so this never runs.`,
      help: `Write \`${meant}\`.`,
      offers: [offerToReplace(`Change to \`${meant}\``, file, span, mended)],
    };
  }
}

/** The scalar at these keys, else the nearest key. */
function locate(root: YamlNode, keys: HookProblem['keys'], wantsKey: boolean): Span {
  const headOf = (node: YamlNode): Span =>
    node.kind === 'scalar'
      ? node.span
      : (node.kind === 'map' && node.entries[0]?.keySpan) || spanAt(node.span.start, 1);
  let [node, span] = [root, headOf(root)];
  for (const key of keys) {
    const entry = entryOf(node, String(key));
    const child = node.kind === 'list' ? node.items[Number(key)] : entry?.value;
    if (!child) break;
    const hasText = child.kind === 'scalar' && child.span.end > child.span.start && !wantsKey;
    [node, span] = [child, entry && !hasText ? entry.keySpan : headOf(child)];
  }
  return span;
}
