// The process of a scripted agent. Its mind is in the test, at the other end of a socket.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';

const [port, pidFile, manner] = process.argv.slice(2);
const pids = [process.pid];
if (manner === 'stubborn') {
  process.on('SIGTERM', () => {});
  pids.push(
    spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { stdio: 'ignore', detached: true }).pid,
  );
}
fs.appendFileSync(pidFile, pids.map((pid) => `${pid}\n`).join(''));

const socket = net.connect(Number(port), '127.0.0.1').on('error', () => {});
process.stdin.pipe(socket, { end: false });
socket.pipe(process.stdout.on('error', () => {}));
// As most real agents do, it stays when its input closes.
setTimeout(() => process.exit(), 60_000);
