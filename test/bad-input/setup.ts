import fs from 'node:fs';
import path from 'node:path';
import { startEditor } from '../support/editor.ts';
import { COMMAND, createWorld, type Tree } from '../support/world.ts';

export const fileOf = (name: string) => `.agents/skills/${name}/SKILL.md`;
export const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** Sorts last, and has a finding that nothing before it may hide. */
export const WITNESS = fileOf('witness');

/** A world whose command has a heap of 300 MB. A copy of the build finds no satteri, and so uses remark. */
export function confinedWorld(tree: Tree, parser: 'satteri' | 'remark' = 'satteri') {
  const holder = parser === 'remark' ? createWorld() : undefined;
  const command = holder?.pathOf('dist/skillwright.cjs') ?? COMMAND;
  if (holder) {
    fs.cpSync(path.dirname(COMMAND), path.dirname(command), { recursive: true });
    fs.chmodSync(holder.root, 0o755);
  }
  const world = createWorld({ ...tree, [WITNESS]: '---\nname: witness\n---\nText.\n' }, { command });
  world.env.NODE_OPTIONS = '--max-old-space-size=300';
  return world;
}

/** How often each rule fires in each file, by `check`. */
export async function checked(world) {
  const found = {};
  for (const { path: file, rule } of (await world.json(['check', '--format', 'json'])).diagnostics)
    (found[file] ??= {})[rule] = (found[file][rule] ?? 0) + 1;
  return found;
}

/** Gives the rules that the server has published for a file, each once. Poll it. */
export async function served(world) {
  const editor = await startEditor(world);
  return { editor, rulesOf: (file: string) => [...new Set(editor.rules(file))].sort() };
}
