// Runs Node.js with these arguments inside Wine, where a Unix pipe cannot be a standard stream, and joins it to a socket.
const { spawn } = require('node:child_process');
const net = require('node:net');

const { port, cwd, env, args } = JSON.parse(Buffer.from(process.argv[2], 'base64').toString());
const socket = net.connect({ port, host: '127.0.0.1', allowHalfOpen: true });
const child = spawn(process.execPath, args, { cwd, env: { SystemRoot: 'C:\\windows', ...env } });
socket.pipe(child.stdin.on('error', () => {}));
child.stdout.pipe(socket, { end: false });
child.stderr.pipe(socket, { end: false });
child.on('close', () => socket.end(() => process.exit()));
