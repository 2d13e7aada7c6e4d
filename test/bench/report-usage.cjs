// Preloaded into each measured process: says on descriptor 3 what it has used.
process.on('exit', () => require('node:fs').writeSync(3, JSON.stringify(process.resourceUsage())));
