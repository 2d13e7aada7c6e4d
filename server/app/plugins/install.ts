import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { plural } from '../../../shared/plural.ts';
import { isWithin } from '../../catalog/paths.ts';
import {
  installFolder,
  pluginsBelow,
  STAGING_PREFIX,
  type InstalledPlugin,
} from '../../catalog/plugin-registry.ts';
import { loadablePluginIn } from '../../catalog/plugin.ts';
import type { CommandContext } from '../commands/context.ts';
import { DiskCache } from '../disk-cache.ts';
import type { Workspace } from '../workspace.ts';
import { describeProblems, installedPlugins, rescan } from './installed.ts';
import { faultOf, foldersBetween, transfer } from './managed.ts';
import { parseRemote } from './remote.ts';
import { done, type Outcome } from './request.ts';

export async function install(context: CommandContext, given: string): Outcome {
  const { workspace, currentFolder } = context;
  const { disk, writer, environment } = workspace.ports;
  const remote = parseRemote(given, currentFolder, environment.home);
  if (!remote.ok) return remote;
  const label = remote.parts.join('/');
  const root = installFolder(environment);
  const destination = path.join(root, ...remote.parts);

  const refusal =
    obstacleTo(workspace, root, destination) ??
    (await writer.withScratchFolder(path.join(root, STAGING_PREFIX), async (scratch) => {
      const staged = path.join(scratch, path.basename(destination));
      const cloned = await context.ui.withProgress(`Installing ${label}`, (progress) =>
        transfer(context, progress, {
          folder: scratch,
          command: ['clone', '--progress', '--single-branch', '--no-local'],
          names: [remote.url, staged],
        }),
      );
      if (!cloned.ok) return failure(cloned.error.code, `Nothing is installed. ${cloned.error.message}`);
      const fault = faultOf(new DiskCache(disk), staged);
      if (fault) return failure('invalid-plugin', `${label} is not installed. ${fault}`);
      return obstacleTo(workspace, root, destination) ?? (await writer.move(staged, destination));
    }));
  if (refusal) return refusal;

  await rescan(workspace);
  const plugins = installedPlugins(workspace);
  const real = disk.realPath(destination) ?? destination;
  const brought = plugins.filter(({ folder }) => isWithin(real, folder));
  const plugin = brought[0] as InstalledPlugin;
  if (plugin.collection) return done(describeCollection(plugin.collection.source, brought, plugins));
  const namesake = plugins.find(
    (each) => each !== plugin && each.name === plugin.name && each.state !== 'invalid',
  );
  const next = {
    enabled: 'This workspace has it enabled.',
    shadowed: `It is shadowed by ${namesake?.source}.`,
    disabled: `${namesake ? `It shadows ${namesake.source}. ` : ''}Enable it with \`plugin enable ${plugin.name}\`.`,
    invalid: describeProblems(plugin),
  };
  return done(`Installed ${titleOf(plugin)} in ${plugin.source}. ${next[plugin.state]}`);
}

function describeCollection(
  source: string,
  brought: readonly InstalledPlugin[],
  all: readonly InstalledPlugin[],
): string {
  const winners = new Set(brought.filter(({ state }) => state === 'disabled').map(({ name }) => name));
  const hidden = all.filter(
    (each) => each.state === 'shadowed' && winners.has(each.name) && !brought.includes(each),
  );
  const note = hidden.length > 0 ? ` It shadows ${hidden.map((each) => each.source).join(', ')}.` : '';
  return `Installed a collection of ${plural(brought.length, 'plugin')} in ${source}.${note} Choose from \`plugin list\`, and use \`plugin enable NAME\`.`;
}

function obstacleTo({ ports: { disk } }: Workspace, root: string, destination: string): Failure | undefined {
  const files = new DiskCache(disk);
  if (disk.kindOf(destination)) {
    const [plugin] = pluginsBelow(files, destination, true);
    const hint = plugin ? ` Use \`plugin update ${plugin.name}\`.` : '';
    return failure('plugin-exists', `${destination} exists already.${hint}`);
  }
  // The search for plugins would not get past a link or a plugin, and a clone would take this one with it.
  const barrier = foldersBetween(root, destination).find(
    (each) =>
      disk.kindOf(each) === 'link' || disk.kindOf(path.join(each, '.git')) || loadablePluginIn(files, each),
  );
  return barrier
    ? failure('plugin-exists', `Nothing can be installed below ${barrier}, a link, a plugin or a clone.`)
    : undefined;
}

function titleOf({ name, version }: InstalledPlugin): string {
  return version ? `${name} ${version}` : name;
}
