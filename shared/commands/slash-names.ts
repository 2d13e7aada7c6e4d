/** The rows of the table that have `slash`. The linter reads this list, as loading the table loads zod. A test keeps the two equal. */
export const SLASH_NAMES: readonly string[] = [
  'btw',
  'clear',
  'compact',
  'edits',
  'help',
  'implement',
  'init',
  'mode',
  'model',
  'new',
  'plugin',
  'prompt',
  'queue',
  'remember',
  'resume',
  'review',
  'skills',
  'tokens',
  'tools',
  'usage',
  'verify',
  'worktree',
];

/** A `$name` in the arguments of any other command is plain text. */
export const SLASH_NAMES_WITH_SKILLS: readonly string[] = ['implement', 'init'];
