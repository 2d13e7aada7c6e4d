// The one way into this chunk. Import it with `import()`, and none of the files beside it: a second copy of
// `deskOf` would know of no conversation, and editing would pay for code that only Send needs.
export { worktree } from '../worktrees/command.ts';
export { tokens, usage } from './accounts.ts';
export { CONVERSATION_CANDIDATES } from './candidates.ts';
export { deskOf } from './desk.ts';
export { implement } from './implement.ts';
export { clear, compact, existingSeat, resume, resumeQuietly, startNew } from './lifecycle.ts';
export { edits, mode } from './mode.ts';
export { model } from './model.ts';
export { btw, init, lastPrompt, remember } from './prompts.ts';
export { queue } from './queue.ts';
export { review, verify } from './review.ts';
export { run, send, stop } from './send.ts';
export { attend, submit } from './submit.ts';
export { tools } from './tools.ts';
