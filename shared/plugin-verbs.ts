/** What `/plugin` and `skillwright plugin` can do. */
export const PLUGIN_VERBS = {
  list: { usage: '', summary: 'list the plugins' },
  show: { usage: 'NAME', summary: "show a plugin's skills and hooks" },
  install: { usage: 'SOURCE', summary: 'clone a plugin from OWNER/REPO on GitHub, or from a Git URL' },
  update: { usage: 'NAME', summary: 'fast-forward an installed plugin' },
  remove: { usage: 'NAME', summary: 'delete an installed plugin' },
  enable: { usage: 'NAME', summary: 'enable a plugin in this workspace' },
  disable: { usage: 'NAME', summary: 'disable a plugin in this workspace' },
  hooks: { usage: 'NAME on|off', summary: "allow or stop an enabled plugin's hooks" },
  reload: { usage: '', summary: 'read every plugin from disk again' },
} as const;

export type PluginVerb = keyof typeof PLUGIN_VERBS;
