import { execFileSync } from 'node:child_process';
import { hooksOf } from '../conversation/talk.ts';
import { createWorld, skillsIn, type Tree } from '../support/world.ts';

export const INSTALLED = '~/.agents/plugins/github.com/acme/kit';
export const ACTIVATIONS = '.skillwright/plugins.json';
export const MANIFEST = '.codex-plugin/plugin.json';

export const below = (folder: string, tree: Tree): Tree =>
  Object.fromEntries(Object.entries(tree).map(([name, content]) => [`${folder}/${name}`, content]));

export const manifest = (fields: object = {}): Tree => ({
  [MANIFEST]: JSON.stringify({ name: 'kit', skills: './skills/', ...fields }),
});

export const kit = (fields: object = {}, bodies: Record<string, string> = { plan: 'Plan it.' }): Tree => ({
  ...manifest(fields),
  ...skillsIn('skills', bodies),
});

export const hookFile = (command: string): Tree => ({
  'hooks/hooks.json': JSON.stringify({ hooks: hooksOf({ UserPromptSubmit: command }) }),
});

/** A hook that runs a script, which adds a word to the prompt. */
export const saying = (word: string): Tree => ({
  ...hookFile('sh "$CLAUDE_PLUGIN_ROOT/hooks/say.sh"'),
  'hooks/say.sh': `echo '{"additionalContext": "${word}"}'\n`,
});

export const activating = (enabled: Record<string, string>): Tree => ({
  [ACTIVATIONS]: JSON.stringify({ version: 1, enabled }),
});

/** A world in which Git takes GitHub to be a folder. */
export function pluginWorld(tree: Tree = {}) {
  const world = createWorld(tree);
  const remotes = `${world.root}/remotes`;
  world.env.GIT_ALLOW_PROTOCOL = 'file';
  world.write({
    '~/.gitconfig': `[user]\nname = Test\nemail = test@example.invalid\n[url "${remotes}/"]\ninsteadOf = https://github.com/\n`,
  });
  const git = (folder: string, ...args: string[]) =>
    execFileSync('git', args, { cwd: world.pathOf(folder), env: world.env, encoding: 'utf8', stdio: 'pipe' });
  return {
    ...world,
    remotes,
    git,
    publish(files: Tree, repository = 'acme/kit') {
      const folder = `${remotes}/${repository}`;
      world.write(below(folder, files));
      if (!world.exists(`${folder}/.git`)) git(folder, 'init');
      git(folder, 'add', '--all');
      git(folder, 'commit', '--message', 'Change');
      return folder;
    },
    plugin: (...args: string[]) => world.run(['plugin', ...args]),
    plugins: async () => (await world.json(['plugin', 'list', '--json'])).plugins,
    names: async () => (await world.json(['list', '--json'])).skills.map(({ name }) => name),
    prepare: (text: string) => world.run(['prepare', text]),
  };
}
