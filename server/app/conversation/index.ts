// The one way into this chunk. Import it with `import()`, and none of the files beside it: a second copy of
// `deskOf` would know of no conversation, and editing would pay for code that only Send needs.
export { CONVERSATION_CANDIDATES } from './candidates.ts';
export { deskOf } from './desk.ts';
export { implement } from './implement.ts';
export { clear, compact, existingSeat, resume, resumeQuietly, startNew } from './lifecycle.ts';
export { queue } from './queue.ts';
export { run, send, stop } from './send.ts';
export { attend, submit } from './submit.ts';
