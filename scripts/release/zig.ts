// Cross-compiles the addon with Zig's Clang, which carries every target's headers and C library.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { CORE_FLAGS, type Compiler, compile, compileAll, WARNINGS } from '../build/compile.ts';
import { fromRoot } from '../build/files.ts';
import { inParallel, run } from '../build/processes.ts';
import type { Target } from './targets.ts';

const ZIG_VERSION = '0.17.1';
const ZIG_PACKAGE = `ziglang==${ZIG_VERSION}`;
const ZIG_FOLDER = fromRoot(`.tools/zig-${ZIG_VERSION}`);
const ZIG = `${ZIG_FOLDER}/ziglang/zig`;

const GLUE_SOURCES = ['native/node/addon.cc', 'scripts/release/runtime.cc'];
const GLUE_FLAGS = [
  '-std=c++23',
  '-O2',
  '-fvisibility=hidden',
  // Exported, the allocator in runtime.cc could replace the one that Node uses.
  '-fvisibility-global-new-delete=force-hidden',
  '-fno-exceptions',
  '-fno-rtti',
  '-DNAPI_VERSION=8',
  '-DNAPI_DISABLE_CPP_EXCEPTIONS',
  '-Inative',
  '-Inode_modules/node-addon-api',
  '-Inode_modules/node-api-headers/include',
];

/**
 * Clang's scheduler reorders the vector formulas until they spill, which costs a verification 15%,
 * and its vectoriser loads in pairs the words that were just stored singly. The hashes gain from
 * the scheduler, so both are off only for the curves' own files. For the width, see XL_TARGET_BEGIN.
 */
const X86_INSTANCE_FLAGS = [
  '-mllvm',
  '-enable-misched=false',
  '-fno-slp-vectorize',
  '-mprefer-vector-width=256',
];

export async function installZig(): Promise<void> {
  if (!existsSync(ZIG)) {
    console.error(`xline: installing ${ZIG_PACKAGE} into .tools/`);
    await run('python3', ['-m', 'pip', 'install', '--target', ZIG_FOLDER, ZIG_PACKAGE]);
  }
}

/** The baseline processor: each faster kernel enables its own instructions and is chosen at run time. */
const zig = (driver: 'cc' | 'c++', { triple }: Target, flags: string[]): Compiler => ({
  program: ZIG,
  flags: [driver, '-target', triple, '-mcpu=baseline', '-fPIC', '-g0', ...flags],
});

/** How the N-API functions, which Node itself provides, are left for the loader. */
async function nodeLinkage({ triple }: Target): Promise<string[]> {
  if (triple.includes('macos')) {
    return ['-Wl,-undefined,dynamic_lookup'];
  }
  if (triple.includes('windows')) {
    const library = '.cache/release/node.lib';
    const names = 'node_modules/node-api-headers/def/node_api.def';
    await run(ZIG, ['dlltool', '-m', 'i386:x86-64', '-D', 'node.exe', '-d', names, '-l', library]);
    return [library];
  }
  return [];
}

/** Zig's compiler for the curves' own files, or for the rest of the core. */
export function releaseCompiler(target: Target, isForInstances: boolean): Compiler {
  const tuning = isForInstances && target.triple.startsWith('x86_64') ? X86_INSTANCE_FLAGS : [];
  return zig('cc', target, [...CORE_FLAGS, ...WARNINGS, ...tuning]);
}

/** GCC's code is up to a fifth faster, so it serves the platform that it runs on. Zig still links. */
const HOST_GCC: Compiler = {
  program: 'gcc',
  flags: [...CORE_FLAGS, ...WARNINGS, '-fPIC', '-fno-omit-frame-pointer'],
};

const suitsHostGcc = ({ name }: Target): boolean =>
  name === 'linux-x64' && name === `${process.platform}-${process.arch}`;

export async function crossBuild(target: Target, sources: string[]): Promise<Uint8Array> {
  const compileC = (source: string): Promise<string> =>
    compile(
      suitsHostGcc(target) ? HOST_GCC : releaseCompiler(target, source.includes('/instances/')),
      source,
    );
  const objects = [
    ...(await inParallel(sources, compileC)),
    ...(await compileAll(zig('c++', target, GLUE_FLAGS), GLUE_SOURCES)),
  ];
  const folder = fromRoot('.cache/release', target.name);
  const output = `${folder}/xline.node`;
  mkdirSync(folder, { recursive: true });
  // The C driver links, since the C++ one would build and include all of libc++.
  const { flags } = zig('cc', target, ['-O2', '-shared', '-s']);
  await run(ZIG, [...flags, ...objects, ...(await nodeLinkage(target)), '-o', output]);
  return readFileSync(output);
}
