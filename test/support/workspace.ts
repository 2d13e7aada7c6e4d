import path from 'node:path';
import { check } from '../../server/app/check.ts';
import { FileStore } from '../../server/app/file-store.ts';
import type { Ports } from '../../server/app/ports.ts';
import { rangeOf } from '../../server/app/positions.ts';
import { Workspace } from '../../server/app/workspace.ts';
import { relativePath } from '../../server/catalog/paths.ts';
import { createPorts } from '../../server/system/ports.ts';
import { createWorld, type Tree, type World } from './world.ts';

/** A workspace in this process, on the world's real files. For tests that would start the command hundreds of times. */
export function openWorkspace(world: World, overrides: Partial<Ports> = {}) {
  const environment = {
    home: world.home,
    configHome: path.join(world.home, '.config'),
    stateHome: path.join(world.home, '.local/state'),
  };
  const ports = { ...createPorts(environment), ...overrides };
  return Workspace.open(ports, new FileStore(ports.disk), world.project);
}

/** Every finding in a tree, with `where` as `path:line rule` and `marked` as the text of its span. */
export async function lint(tree: Tree) {
  const world = createWorld(tree);
  const { diagnostics } = check((await openWorkspace(world)).snapshot(), [world.project]);
  return diagnostics.map((found) => ({
    ...found,
    where: `${relativePath(world.project, found.file.path)}:${rangeOf(found.file, found.span).start.line + 1} ${found.rule}`,
    marked: found.file.text.slice(found.span.start, found.span.end),
  }));
}
