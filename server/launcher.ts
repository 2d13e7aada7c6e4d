// The `skillwright` command. It runs the bundles beside it from V8's code cache, which saves compiling them.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

const MAIN = path.join(__dirname, 'main.cjs');
/** A cache is read whole, so `check` has one that holds no other subcommand's code. */
const isCheck = process.argv[2] === 'check';
/** V8 accepts a cache from another system's build of its version, and then runs wrong code. */
const BUILD = `${process.version}-${process.platform}-${process.arch}`;

const modules = new Map<string, { exports: unknown }>();

function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  let bundle = modules.get(id);
  if (!bundle) {
    bundle = { exports: {} };
    modules.set(id, bundle);
    const filename = path.join(__dirname, id);
    try {
      compile(filename).runInThisContext()(
        bundle.exports,
        Object.assign(load, { resolve: require.resolve }),
        bundle,
        filename,
        __dirname,
      );
    } catch (error) {
      // The next chunk to ask must fail too, so that it also falls back from the native parser.
      modules.delete(id);
      throw error;
    }
  }
  return bundle.exports;
}

function compile(filename: string): vm.Script {
  // V8 would accept a stale cache for code of equal length, so only the build writes one, into a folder that it has emptied.
  const cacheFile = `${filename}${filename === MAIN && isCheck ? '.check' : ''}.${BUILD}.cache`;
  const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
  const code = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`;
  const script = new vm.Script(code, { filename, cachedData });
  if (process.env.SKILLWRIGHT_BUILD_CODE_CACHE) {
    process.on('exit', () => fs.writeFileSync(cacheFile, script.createCachedData()));
  }
  return script;
}

load('./main.cjs');
