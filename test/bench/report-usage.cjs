// Preloaded into each measured process: says on descriptor 3 what it has used.
const fs = require('node:fs');

process.on('exit', () => {
  const usage = process.resourceUsage();
  // On Linux, `maxRSS` starts from the size of the parent.
  if (process.platform === 'linux')
    usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]);
  fs.writeSync(3, JSON.stringify(usage));
});
