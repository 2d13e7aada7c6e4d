/**
 * The environment variable by which an editor passes on user settings, as JSON. They go over the user's file.
 * LSP's own configuration would not do, as some editors let a repository set it.
 */
export const EDITOR_SETTINGS_VARIABLE = 'SKILLWRIGHT_SETTINGS';
